//! An imported texture's image, from its file. Asking the texture would read it back from the GPU, and stall that.

use godot::classes::file_access::ModeFlags;
use godot::classes::{CompressedTexture2D, FileAccess, Image};
use godot::global::Error;
use godot::prelude::*;

/// What a `.ctex` file starts with, and where its first image does.
const MAGIC: u32 = u32::from_le_bytes(*b"GST2");
const IMAGE_AT: u64 = 36;
const PNG: u32 = 1;
const WEBP: u32 = 2;

/// `None` if it is compressed for the GPU.
pub(super) fn image(texture: &Gd<CompressedTexture2D>) -> Option<Gd<Image>> {
    let mut file = FileAccess::open(&texture.get_load_path(), ModeFlags::READ)?;
    (file.get_32() == MAGIC).then(|| file.seek(IMAGE_AT))?;
    let format = Some(file.get_32()).filter(|it| [PNG, WEBP].contains(it))?;
    // Past its size, its number of mipmaps and its pixel format.
    file.seek(IMAGE_AT + 16);
    let length = file.get_32().into();
    let (bytes, mut image) = (file.get_buffer(length), Image::new_gd());
    let result = match format {
        PNG => image.load_png_from_buffer(&bytes.subarray(4..)),
        _ => image.load_webp_from_buffer(&bytes),
    };
    (result == Error::OK).then_some(image)
}
