//! A part of `test`.

use anyhow::{Result, bail};

pub fn run() -> Result<()> {
    bail!("not built yet")
}
