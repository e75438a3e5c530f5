//! Adding the flash and the tint to the end of a game's own 2D shader.

use godot::classes::{ResourceLoader, ShaderInclude};
use godot::prelude::*;

const DECLARATIONS: &str = include_str!("../shaders/paint.gdshaderinc");
const DEEPEST_INCLUDE: usize = 16;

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
pub fn with_includes(code: &str, path: &str, depth: usize) -> String {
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

/// Where each `void fragment()` starts, and where its closing brace is. Under `#ifdef` there may be several.
fn fragments(plain: &str) -> impl Iterator<Item = (usize, usize)> {
    plain.match_indices("fragment").filter_map(|(at, name)| {
        let before = plain[..at].trim_end();
        let start = before
            .strip_suffix("void")
            .filter(|_| before.len() < at)?
            .len();
        plain[at + name.len()..].trim_start().strip_prefix('(')?;
        let mut depth = 0;
        let (end, _) = plain[at..].match_indices(['{', '}']).find(|(_, brace)| {
            depth += if *brace == "{" { 1 } else { -1 };
            depth == 0
        })?;
        Some((start, at + end))
    })
}

/// Godot allows no `return` in `fragment`, so its last statement always runs.
pub fn with_paint(code: &str) -> String {
    let mut code = without_comments(code);
    if fragments(&code).next().is_none() {
        code += "\nvoid fragment() {}\n";
    }
    let coverage = if code.contains("blend_premul_alpha") {
        "COLOR.a"
    } else {
        "1.0"
    };
    for (start, end) in fragments(&code).collect::<Vec<_>>().into_iter().rev() {
        code.insert_str(
            end,
            &format!("\nCOLOR.rgb = oomph_paint(COLOR.rgb, {coverage});\n"),
        );
        code.insert_str(start, &format!("\n{DECLARATIONS}\n"));
    }
    code
}
