//! Checksums of the files that decide how a spec plays, so that two versions of a player are never taken for one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tengen_game::{PlayerError, digest};
use tengen_gomoku::Params;
use tengen_net::Metadata;
use tengen_protocols::Launch;

use crate::method::Method;
use crate::spec::Spec;
use crate::{parameter_files, syntax};

/// A program's argument may name a file that it writes, such as a log. So an argument counts only if it has
/// one of these endings, which are those of code, settings and nets, or one of these words in its name.
const INPUT_ENDINGS: &str = "bat bin cfg class cmd conf dll exe gz h5 ini jar js lua mjs npz onnx pl ps1 pt pth py pyz rb safetensors sh toml yaml yml";
const INPUT_WORDS: [&str; 3] = ["config", "model", "weights"];
/// How many bytes of a file are digested at a time. Stored checksums depend on it.
const BLOCK: u64 = 1 << 20;

impl Spec {
    /// The checksum of each file that the spec names and that decides how it plays.
    ///
    /// Those of weights, constants and nets are of what was loaded, so a new comment or line end changes nothing.
    pub fn checksums(&self) -> Result<BTreeMap<String, String>, PlayerError> {
        let mut checksums = BTreeMap::from_iter(self.loaded().into_iter().flatten());
        for path in self.programs_files().into_iter().filter(|path| path.is_file()) {
            let unread = |error| PlayerError::Unsupported(format!("cannot read {}: {error}", path.display()));
            checksums.insert(path.display().to_string(), hex(digest_file(&path).map_err(unread)?));
        }
        Ok(checksums)
    }

    /// The value that the spec's text gives to `key`.
    fn given(&self, key: &str) -> Option<&str> {
        let options = syntax::options(self.text.split_once(':')?.1).ok()?;
        options.into_iter().find(|option| option.0 == key).map(|option| option.1)
    }

    /// The files that were read with the spec, each with its checksum.
    fn loaded(&self) -> [Option<(String, String)>; 2] {
        // Python can hand over a net that comes from no file.
        let net = |metadata: &Metadata| {
            (self.given("net").unwrap_or("its net").into(), metadata.get("checksum").into())
        };
        let numbers = |file: &str, text: String| (file.into(), hex(digest(0, text)));
        match &self.method {
            Method::Engine(options) => [
                options.own_metadata().map(net),
                self.given("constants")
                    .map(|file| numbers(file, changed_constants(&options.constants.linear))),
            ],
            Method::NetPlayer(player) => [player.own_metadata().map(net), None],
            Method::Textbook(_, Some(weights)) => {
                let file =
                    self.given("weights").filter(|name| parameter_files::built_in_weights(name).is_none());
                [file.map(|file| numbers(file, format!("{:?}{:?}", weights.player, weights.opponent))), None]
            }
            _ => [None, None],
        }
    }

    /// Where an outside program's files may be. A submission has none here, since its text holds its checksum.
    fn programs_files(&self) -> Vec<PathBuf> {
        match &self.method {
            Method::Python(_) => self.given("file").map(PathBuf::from).into_iter().collect(),
            Method::Gomocup(launch) | Method::Gtp(launch) | Method::Lab5(launch) => {
                self.given("cmd").map(|_| commands_files(launch)).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }
}

fn hex(checksum: u64) -> String {
    format!("{checksum:016x}")
}

/// Stored checksums depend on the values that it compares with.
fn changed_constants(constants: &Params) -> String {
    let (mut constants, mut usual) = (constants.clone(), Params::LINEAR);
    let pairs = constants.tunables().into_iter().zip(usual.tunables());
    let changed = pairs.filter(|(tunable, usual)| tunable.value != usual.value);
    changed.map(|(tunable, _)| format!("{}={},", tunable.name, tunable.value)).collect()
}

/// The program, and the inputs among its arguments, as in `bot.py`, `--net=a.onnx` or Java's `Player`.
fn commands_files(launch: &Launch) -> Vec<PathBuf> {
    let mut words = launch.words.iter().filter_map(|word| word.to_str());
    let program = words.next().map(String::from);
    let parts = words.flat_map(|word| word.split(['=', ',']).chain([word]));
    let inputs = parts.flat_map(|part| [part.into(), format!("{part}.class")]).filter(|name| is_input(name));
    let folder = launch.folder.clone().unwrap_or_default();
    program.into_iter().chain(inputs).map(|name| folder.join(name)).collect()
}

fn is_input(path: &str) -> bool {
    let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    INPUT_ENDINGS.split(' ').any(|known| known == ending)
        || (ending != "log" && INPUT_WORDS.iter().any(|word| name.contains(word)))
}

fn digest_file(path: &Path) -> io::Result<u64> {
    let (file, mut block, mut checksum) = (File::open(path)?, Vec::new(), 0);
    while (&file).take(BLOCK).read_to_end(&mut block)? > 0 {
        checksum = digest(checksum, &block);
        block.clear();
    }
    Ok(checksum)
}
