//! Text files as people save them: with a byte-order mark, in UTF-16 or a legacy code page, with any line end.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{MAX_BYTES, RecordError};

/// A file's bytes, up to one past [`MAX_BYTES`], which is enough for a reader to refuse it.
pub fn load(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A whole file as text, whatever its encoding.
pub fn read(bytes: &[u8]) -> Result<String, RecordError> {
    Ok(decode(&narrow(bytes)?).0)
}

/// Bytes in which ASCII is ASCII: UTF-16 becomes UTF-8, and a byte-order mark goes.
pub(crate) fn narrow(bytes: &[u8]) -> Result<Cow<'_, [u8]>, RecordError> {
    // UTF-16 without a mark shows in the zero half of each ASCII character.
    let start = &bytes[..bytes.len().min(1024)];
    let zeros_from =
        |first| 8 * start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > start.len();
    let (wide, rest) = match bytes {
        _ if bytes.len() > MAX_BYTES => return Err(RecordError::TooLarge),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(RecordError::Utf32),
        [0xef, 0xbb, 0xbf, rest @ ..] => return Ok(rest.into()),
        [0xff, 0xfe, rest @ ..] => (UTF_16LE, rest),
        [0xfe, 0xff, rest @ ..] => (UTF_16BE, rest),
        _ if zeros_from(1) => (UTF_16LE, bytes),
        _ if zeros_from(0) => (UTF_16BE, bytes),
        _ => return Ok(bytes.into()),
    };
    Ok(wide.decode_without_bom_handling(rest).0.into_owned().into_bytes().into())
}

/// The text with LF line ends, and a warning if its encoding had to be guessed.
pub(crate) fn decode(bytes: &[u8]) -> (String, Option<String>) {
    if let Ok(text) = str::from_utf8(bytes) {
        return (unify_line_ends(text), None);
    }
    let encoding = guess(bytes);
    (unify_line_ends(&encoding.decode_without_bom_handling(bytes).0), Some(guessed(encoding)))
}

/// The likelier of the two code pages met in real records: Chinese has its high bytes in runs.
pub(crate) fn guess(bytes: &[u8]) -> &'static Encoding {
    let runs = bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    let (lone, together) =
        runs.fold(
            (0, 0),
            |(lone, together), run| {
                if run.len() == 1 { (lone + 1, together) } else { (lone, together + run.len()) }
            },
        );
    if together > 2 * lone { GBK } else { WINDOWS_1252 }
}

pub(crate) fn guessed(encoding: &'static Encoding) -> String {
    format!("some text is not UTF-8, and was read as {}", encoding.name())
}

pub(crate) fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines that are not blank, trimmed, with their numbers. DOS editors end a file with Ctrl-Z.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let trimmed = text
        .lines()
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{1a}' | '\u{feff}')));
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

/// The whole numbers of a line that holds nothing else but commas.
pub(crate) fn numbers(line: &str) -> Option<Vec<i32>> {
    line.trim_end_matches(',').split(',').map(|field| field.trim().parse().ok()).collect()
}

/// As much of a file's text as an error should repeat, made safe for a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(40).collect()
}
