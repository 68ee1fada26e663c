//! Which Python runs what is written in Python.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path};
use std::sync::OnceLock;

static HOST: OnceLock<OsString> = OnceLock::new();

/// Notes the interpreter that has loaded Tengen, which is the one most likely to have the user's packages.
pub fn set_host(interpreter: OsString) {
    HOST.get_or_init(|| interpreter);
}

/// `TENGEN_PYTHON`, or else the interpreter that has loaded Tengen, or else the usual one on the `PATH`.
pub fn interpreter() -> OsString {
    let chosen = env::var_os("TENGEN_PYTHON").filter(|chosen| !chosen.is_empty());
    // A path starts from here, whatever folder the program then runs in.
    let whole = |path: OsString| match Path::new(&path).components().count() {
        1 => path,
        _ => path::absolute(&path).map_or(path, OsString::from),
    };
    chosen
        .map(whole)
        .or_else(|| HOST.get().cloned().filter(|host| !host.is_empty()))
        .unwrap_or_else(|| if cfg!(windows) { "python" } else { "python3" }.into())
}
