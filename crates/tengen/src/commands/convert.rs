//! `tengen convert`: records from any format into another.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tengen_records::{Format, Hints};
use walkdir::WalkDir;

use crate::arguments::GameArgs;
use crate::files;

/// The files that are taken from a folder. A file that is named is read whatever it is called.
const EXTENSIONS: [&str; 4] = ["sgf", "psq", "rec", "pos"];

#[derive(clap::Args)]
pub struct Args {
    /// SGF, .psq, .rec or pos files, or folders of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// sgf, psq or pos
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// Write a file for each input into this folder, in place of stdout. Nothing is overwritten
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs: Vec<_> = args.files.iter().flat_map(|path| expand(path)).collect();
    ensure!(!inputs.is_empty(), "found no file that ends in .sgf, .psq, .rec or .pos");
    let (mut games, mut skipped) = (0, 0);
    for input in &inputs {
        let converted = input
            .as_ref()
            .map_err(|error| anyhow!("{error}"))
            .and_then(|path| Ok((path, convert(path, args.to, args.game.hints())?)));
        let (path, texts) = match converted {
            Err(error) if inputs.len() > 1 => {
                writeln!(io::stderr(), "skipped: {error:#}")?;
                skipped += 1;
                continue;
            }
            other => other?,
        };
        games += texts.len();
        match &args.out {
            Some(folder) if args.to == Format::Psq => {
                texts.iter().try_for_each(|text| save(folder, path, args.to, text))?
            }
            Some(folder) => save(folder, path, args.to, &texts.concat())?,
            None => {
                ensure!(
                    args.to != Format::Psq || (games, inputs.len()) == (1, 1),
                    "a .psq file holds one game: use --out DIR"
                );
                io::stdout().write_all(texts.concat().as_bytes())?;
            }
        }
    }
    let summary = format!("converted {games} games from {} files", inputs.len() - skipped);
    ensure!(skipped == 0, "{summary}, and skipped {skipped}");
    if inputs.len() > 1 || args.out.is_some() {
        writeln!(io::stderr(), "{summary}")?;
    }
    Ok(())
}

/// The file itself, or the records in a folder and below it, in the order of their names.
fn expand(path: &Path) -> Vec<walkdir::Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_record = |path: &Path| {
        path.is_file()
            && path
                .extension()
                .is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
    };
    let found = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.map(walkdir::DirEntry::into_path));
    found.filter(|path| path.as_deref().map_or(true, is_record)).collect()
}

/// Each game of a file in the new format.
fn convert(path: &Path, format: Format, hints: Hints) -> Result<Vec<String>> {
    let records = files::collection(path, hints)?.records;
    if format != Format::Sgf && records.iter().any(|record| record.has_variations()) {
        files::warn(&format!("{}: {} holds only the main line", path.display(), format.name()));
    }
    let place = |number| {
        if records.len() > 1 {
            format!("{}: game {number}", path.display())
        } else {
            path.display().to_string()
        }
    };
    (1..)
        .zip(&records)
        .map(|(number, record)| format.write(record, hints).with_context(|| place(number)))
        .collect()
}

/// Writes `text` under the input's name, with a number added if that is taken.
fn save(folder: &Path, input: &Path, format: Format, text: &str) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let stem = input.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref());
    let numbered = |number: usize| {
        let mut name = stem.to_owned();
        name.push(if number == 1 {
            format!(".{}", format.name())
        } else {
            format!("-{number}.{}", format.name())
        });
        folder.join(name)
    };
    // Doubling and then halving finds a free number in a few looks, however many are taken.
    let (mut taken, mut free) = (0, 1);
    while numbered(free).exists() {
        (taken, free) = (free, 2 * free);
    }
    while free - taken > 1 {
        let middle = taken.midpoint(free);
        *(if numbered(middle).exists() { &mut taken } else { &mut free }) = middle;
    }
    let path = numbered(free);
    File::create_new(&path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
}
