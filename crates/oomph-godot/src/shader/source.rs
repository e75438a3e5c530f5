//! A shader's code, with nothing left that depends on where its file is.

use godot::classes::{ResourceLoader, Shader, ShaderInclude};
use godot::prelude::*;

const DEEPEST_INCLUDE: usize = 16;

/// With its includes written out, and no comments.
pub fn code_of(shader: &Gd<Shader>, path: &str) -> String {
    without_comments(&with_includes(&shader.get_code().to_string(), path, 0))
}

/// The code with its comments blanked out, byte for byte.
fn without_comments(code: &str) -> String {
    let (mut plain, mut rest) = (String::new(), code);
    while let Some(start) = ["//", "/*"]
        .iter()
        .filter_map(|opening| rest.find(opening))
        .min()
    {
        let after = &rest[start + 2..];
        let length = match rest[start..].starts_with("//") {
            true => after.find('\n'),
            false => after.find("*/").map(|end| end + 2),
        };
        let end = start + 2 + length.unwrap_or(after.len());
        plain += &rest[..start];
        plain.extend(
            rest[start..end]
                .bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
        );
        rest = &rest[end..];
    }
    plain + rest
}

/// The code with its includes written out. A copy has no path to find them from, and its `fragment`
/// may be in one.
fn with_includes(code: &str, path: &str, depth: usize) -> String {
    let expand = |line: &str| {
        let name = line
            .trim_start()
            .strip_prefix("#include")?
            .split('"')
            .nth(1)?;
        let relative = GString::from(path)
            .get_base_dir()
            .path_join(name)
            .simplify_path();
        let path = if name.contains("://") {
            name.into()
        } else {
            relative.to_string()
        };
        let known = depth < DEEPEST_INCLUDE && ResourceLoader::singleton().exists(&path);
        let include = known.then(|| try_load::<ShaderInclude>(&path).ok())??;
        // Godot includes each file once, however often it is named.
        let guard = format!(
            "OOMPH_INCLUDED_{}",
            include.instance_id().to_i64().unsigned_abs()
        );
        let inner = with_includes(&include.get_code().to_string(), &path, depth + 1);
        Some(format!("#ifndef {guard}\n#define {guard}\n{inner}\n#endif"))
    };
    code.lines()
        .map(|line| expand(line).unwrap_or_else(|| line.into()) + "\n")
        .collect()
}
