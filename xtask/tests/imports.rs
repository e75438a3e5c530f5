//! Imports run one way: between the files of each big crate, and as ARCHITECTURE.md draws its modules.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

const CRATES: [&str; 3] = ["oomph", "oomph-godot", "bevy_oomph"];

/// A module's path from its crate's root, or a path as it is written.
type Names = Vec<String>;
type Graph = BTreeMap<Names, BTreeSet<Names>>;

/// What one file names.
#[derive(Default)]
struct File {
    /// Each `use`, by the name that it brings in.
    bindings: BTreeMap<String, Names>,
    paths: Vec<Names>,
    /// How many `mod name { … }` the walk is inside.
    depth: usize,
}

impl File {
    fn add(&mut self, mut path: Names) {
        let inline = path.iter().take(self.depth).take_while(|it| *it == "super");
        path.drain(..inline.count());
        self.paths.push(path);
    }

    fn add_use(&mut self, mut path: Names, tree: &syn::UseTree) {
        let (name, bound) = match tree {
            syn::UseTree::Path(it) => {
                path.push(it.ident.to_string());
                return self.add_use(path, &it.tree);
            }
            syn::UseTree::Group(it) => {
                return it
                    .items
                    .iter()
                    .for_each(|it| self.add_use(path.clone(), it));
            }
            syn::UseTree::Glob(_) => return self.add(path),
            syn::UseTree::Name(it) => (&it.ident, &it.ident),
            syn::UseTree::Rename(it) => (&it.ident, &it.rename),
        };
        path.extend((name != "self").then(|| name.to_string()));
        let bound = if bound == "self" {
            path[path.len() - 1].clone()
        } else {
            bound.to_string()
        };
        if self.depth == 0 {
            self.bindings.insert(bound, path.clone());
        }
        self.add(path);
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.depth += 1;
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
        self.depth -= 1;
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // One name alone is a variable, or has come in by a `use`.
        if path.segments.len() > 1 {
            self.add(
                path.segments
                    .iter()
                    .map(|it| it.ident.to_string())
                    .collect(),
            );
        }
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<Names, File>);

impl Crate {
    fn of(files: impl Iterator<Item = (PathBuf, String)>) -> Self {
        let parse = |(path, text): (PathBuf, String)| {
            let parts = path.with_extension("");
            let parts = parts.iter().map(|it| it.to_string_lossy().into_owned());
            let mut file = File::default();
            file.visit_file(&syn::parse_file(&text).unwrap());
            (
                parts.filter(|it| it != "mod" && it != "lib").collect(),
                file,
            )
        };
        Self(files.map(parse).collect())
    }

    fn read(name: &str) -> Self {
        let folder = root().join("crates").join(name).join("src");
        let paths = walkdir::WalkDir::new(&folder)
            .into_iter()
            .map(|it| it.unwrap().into_path());
        Self::of(
            paths
                .filter(|it| it.extension().is_some_and(|it| it == "rs"))
                .map(|path| {
                    let text = std::fs::read_to_string(&path).unwrap();
                    (path.strip_prefix(&folder).unwrap().into(), text)
                }),
        )
    }

    /// The file that defines what a path names, through any re-exports.
    fn resolve(&self, mut module: Names, path: &[String]) -> Names {
        for (at, name) in path.iter().enumerate() {
            let child = [&module[..], &path[at..=at]].concat();
            match (name.as_str(), self.0[&module].bindings.get(name)) {
                ("crate", _) => module.clear(),
                ("super", _) => _ = module.pop(),
                ("self", _) => {}
                _ if self.0.contains_key(&child) => module = child,
                (_, Some(bound)) if bound[0] != *name => {
                    return self.resolve(module, &[bound, &path[at + 1..]].concat());
                }
                _ => break,
            }
        }
        module
    }

    fn graph(&self) -> Graph {
        let imports = |(module, file): (&Names, &File)| {
            let named = file
                .paths
                .iter()
                .map(|path| self.resolve(module.clone(), path));
            (module.clone(), named.filter(|it| it != module).collect())
        };
        self.0.iter().map(imports).collect()
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The shortest ring through each file that is on one.
fn rings(graph: &Graph) -> Vec<String> {
    let ring = |start: &Names| {
        let (mut trails, mut seen) = (
            std::collections::VecDeque::from([vec![start]]),
            BTreeSet::new(),
        );
        while let Some(trail) = trails.pop_front() {
            for next in &graph[trail[trail.len() - 1]] {
                let longer = [&trail[..], &[next]].concat();
                if next == start {
                    return Some(Vec::from_iter(longer.iter().map(|it| it.join("/"))).join(" → "));
                }
                trails.extend(seen.insert(next).then_some(longer));
            }
        }
        None
    };
    graph.keys().filter_map(ring).collect()
}

/// The line of each top-level module in a crate's drawing, which starts at a line with its name alone.
fn drawn_lines(name: &str) -> BTreeMap<String, usize> {
    let text = std::fs::read_to_string(root().join("ARCHITECTURE.md")).unwrap();
    let lines = text.lines().skip_while(|line| *line != name).skip(1);
    let lines = lines.take_while(|line| line.starts_with(' ')).enumerate();
    let modules = |(at, line): (usize, &str)| {
        let names = line.split('—').next().unwrap().split_whitespace();
        Vec::from_iter(names.map(|name| (name.to_owned(), at)))
    };
    lines.flat_map(modules).collect()
}

#[test]
fn no_files_import_one_another_in_a_ring() {
    let found = CRATES
        .map(|name| rings(&Crate::read(name).graph()))
        .concat();
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn no_module_imports_one_that_is_drawn_above_it() {
    let mut faults = BTreeSet::new();
    for name in CRATES {
        let (lines, mut tops) = (drawn_lines(name), Graph::new());
        for (file, imports) in Crate::read(name)
            .graph()
            .into_iter()
            .filter(|it| !it.0.is_empty())
        {
            let others = imports.iter().filter(|it| it.first() != file.first());
            let others = others.map(|it| it.iter().take(1).cloned().collect());
            tops.entry(file[..1].into()).or_default().extend(others);
        }
        let drawn: Vec<_> = lines.keys().collect();
        if drawn != Vec::from_iter(tops.keys().map(|it| &it[0])) {
            faults.insert(format!(
                "{name} has the modules {:?}",
                Vec::from_iter(tops.keys().flatten())
            ));
        }
        let line = |module: &Names| lines.get(module.first()?);
        for (module, imports) in &tops {
            let above = imports.iter().filter(|it| line(it) < line(module));
            faults.extend(above.map(|it| format!("{name}: {module:?} imports {it:?}")));
        }
        tops.insert(Vec::new(), BTreeSet::new());
        faults.extend(rings(&tops));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_ring_is_found_through_a_re_export_and_a_path_in_an_expression() {
    let files = [
        ("lib.rs", "mod a; mod b; pub use b::inner::B;"),
        ("a.rs", "use crate::B; pub fn a(_: B) {}"),
        ("b/mod.rs", "pub mod inner;"),
        (
            "b/inner.rs",
            "pub struct B; fn b() { super::super::a::a(B) }",
        ),
    ];
    let graph = Crate::of(
        files
            .into_iter()
            .map(|(path, text)| (path.into(), text.into())),
    )
    .graph();
    assert_eq!(rings(&graph), ["a → b/inner → a", "b/inner → a → b/inner"]);
}
