//! A folder of students' submissions, one to a subfolder. docs/teachers.md says what each may hold.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;
use tengen_game::{Resources, digest};
use tengen_protocols::{Launch, words};
use tengen_records::text;
use walkdir::{DirEntry, WalkDir};

use crate::factory::STUDENT_MEMORY;
use crate::method::Method;
use crate::{Spec, python, tuned};

/// How far below its subfolder a submission's files may lie, and how many entries are looked at.
const MAX_DEPTH: usize = 6;
const MAX_ENTRIES: usize = 10_000;
/// The files that make a submission what it is. A change to one of them makes it another player.
const CODE: [&str; 4] = [".py", ".java", "command.txt", "weights.toml"];
/// How many lines of a compiler's complaint are kept.
const KEPT_LINES: usize = 20;

/// One student's entry.
pub struct Submission {
    /// The subfolder's name.
    pub name: String,
    /// The player, or why there is none.
    pub spec: Result<Spec, String>,
}

/// Every submission in `folder`, by name. A folder with a bot of its own and none below it is one submission.
pub fn read(folder: &Path) -> io::Result<Vec<Submission>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        folders.extend(Some(entry?.path()).filter(|path| path.is_dir() && !is_clutter(path)));
    }
    folders.sort();
    let has_bot = |folder: &Path| find(&sources(folder)).is_some();
    if !folders.iter().any(|folder| has_bot(folder)) && has_bot(folder) {
        folders = vec![folder.canonicalize()?];
    }
    let submission = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        Submission { spec: spec(folder).map(|spec| spec.named(&name)), name }
    };
    Ok(folders.iter().map(submission).collect())
}

/// What editors, archivers and Python leave behind.
fn is_clutter(path: &Path) -> bool {
    let name = lower_name(path);
    name.starts_with('.')
        || ["__macosx", "__pycache__"].contains(&name.as_str())
        || path.join("pyvenv.cfg").exists()
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

struct Source {
    path: PathBuf,
    /// The file's name in lower case.
    name: String,
    text: String,
}

/// The code in a folder and below it, the shallowest first.
fn sources(folder: &Path) -> Vec<Source> {
    let walk = WalkDir::new(folder).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    let wanted = walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path()));
    let mut entries: Vec<_> = wanted.take(MAX_ENTRIES).flatten().collect();
    entries.sort_by_key(DirEntry::depth);
    let source = |path: PathBuf| {
        let name = Some(lower_name(&path))
            .filter(|name| CODE.iter().any(|end| name.ends_with(end)) && path.is_file())?;
        Some(Source { text: text::read(&text::load(&path).ok()?).ok()?, name, path })
    };
    entries.into_iter().map(DirEntry::into_path).filter_map(source).collect()
}

#[derive(Clone, Copy)]
enum Kind {
    Command,
    Robot,
    Java,
    Script,
    Weights,
}

/// The file that a submission is run from: by its name if possible, and otherwise by what it holds.
fn find(sources: &[Source]) -> Option<(Kind, &Source)> {
    let signs = [
        (Kind::Command, "command.txt", ""),
        (Kind::Robot, "algorithm.py", ""),
        (Kind::Java, "player.java", "void main"),
        (Kind::Script, "player.py", ""),
        (Kind::Robot, ".py", "def robot("),
        (Kind::Java, ".java", "void main"),
        (Kind::Script, ".py", "agent 1"),
        (Kind::Weights, "weights.toml", ""),
    ];
    signs.into_iter().find_map(|(kind, end, words)| {
        Some((kind, sources.iter().find(|source| source.name.ends_with(end) && source.text.contains(words))?))
    })
}

fn spec(folder: &Path) -> Result<Spec, String> {
    let sources = sources(folder);
    let (kind, main) = find(&sources).ok_or(
        "found no algorithm.py, player.py, Java class with a main method, weights.toml or command.txt",
    )?;
    let launch =
        |words| Launch { words, folder: main.path.parent().map(Path::to_path_buf), ..Launch::default() };
    let file_name = main.path.file_name().unwrap_or_default().to_owned();
    let method = match kind {
        Kind::Command => Method::Lab5(launch(words(main.text.trim())), None),
        Kind::Robot => Method::robot(&main.path),
        Kind::Java => {
            let classes = compile(&sources)?;
            Method::Lab5(launch(java_command(classes.path(), main)), Some(Arc::new(classes)))
        }
        Kind::Script => Method::Lab5(launch(vec![python::interpreter(), "-Bu".into(), file_name]), None),
        Kind::Weights => Method::Textbook(None, Some(tuned::read_weights(&main.path)?)),
    };
    let checksum = sources.iter().fold(0, |hash, source| digest(hash, &source.text));
    let spec = Spec::plain(method, &format!("a submission with checksum {checksum:016x}"));
    Ok(Spec { resources: Resources { memory: Some(STUDENT_MEMORY), threads: None }, ..spec })
}

/// Compiles UTF-8 copies of the Java files, away from the student's folder.
fn compile(sources: &[Source]) -> Result<TempDir, String> {
    let attempt = || {
        let classes = TempDir::with_prefix("tengen-")?;
        let mut javac = Command::new("javac");
        javac.args(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", "."]).current_dir(&classes);
        for (number, source) in sources.iter().filter(|source| source.name.ends_with(".java")).enumerate() {
            let copy = Path::new(&number.to_string()).join(source.path.file_name().unwrap_or_default());
            fs::create_dir(classes.path().join(number.to_string()))?;
            fs::write(classes.path().join(&copy), &source.text)?;
            javac.arg(copy);
        }
        io::Result::Ok((javac.stdin(Stdio::null()).output()?, classes))
    };
    let (output, classes) = attempt().map_err(|error| format!("cannot run javac: {error}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let lines = complaint.lines().take(KEPT_LINES).map(|line| format!("\n{}", tengen_protocols::tidy(line)));
    output
        .status
        .success()
        .then_some(classes)
        .ok_or_else(|| format!("it does not compile{}", lines.collect::<String>()))
}

/// Left alone, Java sizes its heap and its threads by the machine, not by the memory cap.
fn java_command(classes: &Path, main: &Source) -> Vec<OsString> {
    let package = main.text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let stem = main.path.file_stem().unwrap_or_default().to_string_lossy();
    let class = package.map_or(stem.to_string(), |package| format!("{}.{stem}", package.trim()));
    let heap = format!("-Xmx{}m", STUDENT_MEMORY >> 21);
    let options = ["java", "-Xms32m", &heap, "-XX:+UseSerialGC", "-cp"].map(OsString::from);
    options.into_iter().chain([classes.into(), class.into()]).collect()
}
