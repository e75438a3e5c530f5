//! Whole numbers, packed small for the page. `page/pack.js` reads them.

use std::io::{self, Write};

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Numbers of one kind. They deflate best when kept apart from other kinds.
#[derive(Default)]
pub struct Numbers(Vec<u8>);

impl Numbers {
    /// Seven bits to a byte, with the sign in the lowest, so that a small number takes one byte.
    pub fn push(&mut self, number: i32) {
        let mut rest = ((number << 1) ^ (number >> 31)) as u32;
        while rest >= 0x80 {
            self.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.0.push(rest as u8);
    }

    pub fn packed(&self) -> io::Result<String> {
        packed(&self.0)
    }
}

/// Deflated, as Base64.
pub fn packed(bytes: &[u8]) -> io::Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(base64::prelude::BASE64_STANDARD.encode(encoder.finish()?))
}
