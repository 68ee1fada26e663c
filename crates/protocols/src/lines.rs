//! Lines from an untrusted stream, in bounded memory.

use std::io::{BufRead, BufReader, Read};

/// The longest line that is read, in bytes. A path in `INFO folder` is the longest that managers send.
const MAX_LINE: usize = 8192;

/// A line that is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    /// It is over the limit.
    #[error("the line is longer than {MAX_LINE} bytes")]
    TooLong,
    /// It is binary data.
    #[error("the line holds a NUL byte")]
    Nul,
}

/// The lines that are not blank, trimmed. LF, CR LF and CR all end a line, and a read error ends the input.
///
/// Bytes that are not UTF-8 become U+FFFD: managers send paths in their own code page.
pub struct Lines<R>(BufReader<R>);

impl<R: Read> Lines<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Self {
        Self(BufReader::new(input))
    }

    /// Whether more than line ends has already been received.
    pub fn has_more(&self) -> bool {
        !self.0.buffer().trim_ascii().is_empty()
    }

    /// The next line's first bytes, one past the limit at most.
    fn read_line(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.0.fill_buf().unwrap_or_default();
            if buffer.is_empty() {
                return (!line.is_empty()).then_some(line);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend(&buffer[..length.min(MAX_LINE + 1 - line.len())]);
            self.0.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Some(line);
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, BadLine>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = self.read_line()?;
            if line.len() > MAX_LINE {
                return Some(Err(BadLine::TooLong));
            } else if line.contains(&0) {
                return Some(Err(BadLine::Nul));
            }
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                return Some(Ok(text.into()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_will_do() {
        let lines: Vec<_> = Lines::new("\u{feff}a\r\n\r\n b \rc\n\nd".as_bytes()).flatten().collect();
        assert_eq!(lines, ["a", "b", "c", "d"]);
    }

    #[test]
    fn a_bad_line_is_one_error_and_the_next_is_read() {
        let input = std::io::repeat(b'x').take(1 << 20).chain(&b"\na\0b\n\xff\nok\n"[..]);
        let expected = [Err(BadLine::TooLong), Err(BadLine::Nul), Ok("\u{fffd}".into()), Ok("ok".into())];
        assert_eq!(Lines::new(input).collect::<Vec<_>>(), expected);
    }
}
