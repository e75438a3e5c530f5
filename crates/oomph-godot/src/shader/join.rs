//! Adding the user's effects, the flash and the tint to the end of another shader.
//!
//! Godot allows no `return` in `vertex` or `fragment`, so their last statements always run.

use std::ops::Range;

use rustc_hash::FxHashSet;

const PAINT: &str = include_str!("paint.gdshaderinc");

/// Each word, number, run of spaces and other character.
fn tokens(code: &str) -> Vec<&str> {
    let class = |letter: char| {
        (
            letter.is_alphanumeric() || letter == '_',
            letter.is_whitespace() && letter != '\n',
        )
    };
    let (mut all, mut rest) = (Vec::new(), code);
    while let Some(first) = rest.chars().next() {
        let length = match class(first) {
            (false, false) => first.len_utf8(),
            run => rest.find(|it| class(it) != run).unwrap_or(rest.len()),
        };
        all.push(&rest[..length]);
        rest = &rest[length..];
    }
    all
}

fn words(code: &str) -> Vec<&str> {
    tokens(code)
        .into_iter()
        .filter(|it| !it.trim().is_empty())
        .collect()
}

/// Where each `void NAME()` starts, and where its braces are. Under `#ifdef` there may be several.
fn functions(code: &str, name: &str) -> Vec<(usize, Range<usize>)> {
    let found = code.match_indices(name).filter_map(|(at, _)| {
        let before = code[..at].trim_end();
        let start = before
            .strip_suffix("void")
            .filter(|_| before.len() < at)?
            .len();
        code[at + name.len()..].trim_start().strip_prefix('(')?;
        let mut depth = 0;
        let (end, _) = code[at..].match_indices(['{', '}']).find(|(_, brace)| {
            depth += if *brace == "{" { 1 } else { -1 };
            depth == 0
        })?;
        Some((start, at + code[at..].find('{')?..at + end))
    });
    found.collect()
}

/// Adds statements to the end of a function, which is made if there is none.
pub(super) fn append(code: &mut String, function: &str, statements: &str) {
    if functions(code, function).is_empty() {
        *code += &format!("\nvoid {function}() {{}}\n");
    }
    for (_, body) in functions(code, function).into_iter().rev() {
        code.insert_str(body.end, &format!("\n{statements}\n"));
    }
}

/// Adds declarations ahead of everything else.
pub(super) fn declare(code: &mut String, declarations: &str) {
    let end = statements(code, "shader_type")
        .next()
        .map_or(0, |it| it.end);
    code.insert_str(end, &format!("\n{declarations}\n"));
}

/// Each statement that starts with this word, up to its semicolon.
fn statements<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    code.match_indices(word).filter_map(|(at, _)| {
        let is_apart =
            |letter: Option<char>| letter.is_none_or(|it| it.is_whitespace() || ";}".contains(it));
        let is_word = is_apart(code[..at].chars().next_back())
            && is_apart(code[at + word.len()..].chars().next());
        Some(at..at + code[at..].find(';').filter(|_| is_word)? + 1)
    })
}

/// Takes those statements out, and returns what follows the word in each.
fn take(code: &mut String, word: &str) -> Vec<String> {
    let found = Vec::from_iter(statements(code, word));
    let rest = |range: Range<usize>| {
        let statement: String = code.drain(range).collect();
        statement[word.len()..statement.len() - 1].trim().to_owned()
    };
    found.into_iter().rev().map(rest).collect()
}

fn is_type(word: &str) -> bool {
    let stem = word.trim_end_matches(['2', '3', '4']);
    ["void", "bool", "int", "uint", "float"].contains(&word)
        || (stem.len() < word.len() && ["vec", "ivec", "uvec", "bvec", "mat"].contains(&stem))
        || word.trim_start_matches(['i', 'u']).starts_with("sampler")
}

/// The names that code declares: those that are only ever values, and those that may be called.
fn declared(code: &str) -> [FxHashSet<&str>; 2] {
    let (words, [mut values, mut callables]) =
        (words(code), [(); 2].map(|()| FxHashSet::default()));
    let mut structs = FxHashSet::default();
    // The depth of brackets at which a declaration is under way, and a comma leads to another name.
    let (mut depth, mut declaring) = (0, None);
    for run in words.windows(3) {
        let [word, next, after] = [run[0], run[1], run[2]];
        let names_type = |word| is_type(word) || structs.contains(word);
        let is_name =
            next.starts_with(|it: char| it.is_alphabetic() || it == '_') && !names_type(next);
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        declaring = declaring.filter(|at| *at <= depth && word != ";");
        if word == "struct" || word == "define" {
            structs.extend((word == "struct").then_some(next));
            callables.insert(next);
        } else if is_name && names_type(word) && after == "(" {
            callables.insert(next);
        } else if is_name && (names_type(word) || (word == "]" && after != "(" && !is_hint(next))) {
            values.insert(next);
            declaring = Some(depth);
        } else if is_name
            && word == ","
            && declaring == Some(depth)
            && ["=", ";", "[", ","].contains(&after)
            && !is_hint(next)
        {
            values.insert(next);
        }
    }
    callables.retain(|it| !["vertex", "fragment", "light"].contains(it));
    [values, callables]
}

fn is_hint(word: &str) -> bool {
    word == "source_color"
        || ["hint_", "filter_", "repeat_"]
            .iter()
            .any(|it| word.starts_with(it))
}

/// The code with a prefix on every name that it declares. Godot lets no name hide another.
fn renamed(code: &str, prefix: &str) -> String {
    let ([values, callables], tokens) = (declared(code), tokens(code));
    let is_shown = |it: &&&str| !it.trim().is_empty();
    let rename = |(at, token): (usize, &&str)| {
        let (before, after) = (
            tokens[..at].iter().rfind(is_shown),
            tokens[at + 1..].iter().find(is_shown),
        );
        // A variable may share its name with a built-in function, or with a part of a vector.
        let is_part = token.len() <= 4 && token.chars().all(|it| "xyzwrgbastpq".contains(it));
        let is_member = before == Some(&".") || in_struct(&tokens[..at]);
        let is_value = values.contains(token) && after != Some(&"(") && !(is_part && is_member);
        match is_value || callables.contains(token) {
            true => format!("{prefix}{}", token.trim_start_matches('_')),
            false => token.to_string(),
        }
    };
    tokens.iter().enumerate().map(rename).collect()
}

fn in_struct(before: &[&str]) -> bool {
    before.iter().rfind(|it| ["struct", "}"].contains(it)) == Some(&"struct")
}

/// What the names of the `index`th shader that is joined to another start with.
pub(super) fn prefix(index: usize) -> String {
    format!("oomph{index}_")
}

/// `code`, and then `user` on its result. In 2D the uniform `STRENGTH`, with the prefix, mixes the two.
pub(super) fn with_effect(mut code: String, user: &str, index: usize) -> String {
    let (mut user, prefix) = (user.to_owned(), prefix(index));
    let is_2d = take(&mut user, "shader_type")
        .iter()
        .any(|it| it == "canvas_item");
    take(&mut user, "group_uniforms");
    let modes = [
        take(&mut code, "render_mode"),
        take(&mut user, "render_mode"),
    ]
    .concat()
    .join(",");
    let mut globals = [take(&mut code, "global"), take(&mut user, "global")].concat();
    // Most shaders start from this, and would undo what has been drawn so far.
    if is_2d && !functions(&code, "fragment").is_empty() {
        user = with_sample(&user, &format!("{prefix}BEFORE"));
    }
    let mut user = renamed(&user, &prefix);
    if !functions(&code, "light").is_empty() {
        for (start, body) in functions(&user, "light").into_iter().rev() {
            user.replace_range(start..=body.end, "");
        }
    }
    for (function, output, kind) in [("vertex", "VERTEX", "vec2"), ("fragment", "COLOR", "vec4")] {
        for (nth, (start, body)) in functions(&user, function).into_iter().enumerate().rev() {
            // It may stand under an `#ifdef`, which its body must then obey.
            let flag = format!("{prefix}HAS_{function}_{nth}");
            let mut block = user[body.start..=body.end].to_owned();
            if is_2d {
                block = format!(
                    "{{ {kind} {prefix}BEFORE = {output}; {block}\n{output} = mix({prefix}BEFORE, {output}, {prefix}STRENGTH); }}"
                );
            }
            append(
                &mut code,
                function,
                &format!("#ifdef {flag}\n{block}\n#endif"),
            );
            user.replace_range(start..=body.end, &format!("\n#define {flag}\n"));
        }
    }
    let mut seen = FxHashSet::default();
    globals.retain(|it| seen.insert(words(it.split(':').next().unwrap_or(it)).concat()));
    let globals: String = globals.iter().map(|it| format!("global {it};\n")).collect();
    declare(
        &mut code,
        &format!(
            "{}{globals}uniform float {prefix}STRENGTH = 1.0;\n{user}",
            render_mode(&modes)
        ),
    );
    code
}

/// The first of each family of modes wins, as with `blend_mix` and `blend_add`.
fn render_mode(modes: &str) -> String {
    let family = |mode: &str| {
        ["blend_", "cull_"]
            .into_iter()
            .find(|it| mode.starts_with(it))
            .unwrap_or(mode)
            .to_owned()
    };
    let mut seen = FxHashSet::default();
    let modes = Vec::from_iter(
        modes
            .split(',')
            .map(str::trim)
            .filter(|it| !it.is_empty() && seen.insert(family(it))),
    );
    if modes.is_empty() {
        String::new()
    } else {
        format!("render_mode {};\n", modes.join(", "))
    }
}

/// The code with `color` in place of each `texture(TEXTURE, UV)` of its `fragment`.
fn with_sample(code: &str, color: &str) -> String {
    let mut code = code.to_owned();
    for (_, body) in functions(&code, "fragment").into_iter().rev() {
        let calls = Vec::from_iter(
            code[body.clone()]
                .match_indices("texture")
                .map(|(at, _)| body.start + at),
        );
        for at in calls.into_iter().rev() {
            let call = code[at..].find(')').map(|end| at..at + end + 1);
            if let Some(call) =
                call.filter(|it| words(&code[it.clone()]).concat() == "texture(TEXTURE,UV)")
            {
                code.replace_range(call, color);
            }
        }
    }
    code
}

/// A 2D shader that tips what it draws as part of a card.
pub fn with_tilt(mut code: String) -> String {
    const TIP: &str = "vec2 oomph_placed = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy - oomph_card.xy;
        oomph_on_card = oomph_placed / oomph_card.zw;
        VERTEX += inverse(mat2(MODEL_MATRIX[0].xy, MODEL_MATRIX[1].xy)) * oomph_tipped(oomph_placed);";
    append(&mut code, "vertex", TIP);
    append(
        &mut code,
        "fragment",
        "COLOR.rgb = mix(COLOR.rgb, vec3(1.0), oomph_shine(oomph_on_card));",
    );
    declare(&mut code, include_str!("card.gdshaderinc"));
    code
}

/// A 2D shader with the flash and the tint at its end.
pub fn with_paint(mut code: String) -> String {
    let coverage = if code.contains("blend_premul_alpha") {
        "COLOR.a"
    } else {
        "1.0"
    };
    append(
        &mut code,
        "fragment",
        &format!("COLOR.rgb = oomph_paint(COLOR.rgb, {coverage});"),
    );
    declare(&mut code, PAINT);
    code
}
