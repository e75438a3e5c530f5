//! A GDScript's methods as flat lists of statements: what each calls and sets, and under what condition.

use oomph::Name;
use oomph_format::{Place, Source};
use tree_sitter::{Node, Tree};

use super::syntax::{descendants, parts, text, unquoted};

/// Blocks that are nested deeper are passed over.
const DEEPEST: usize = 24;
/// The rest of a longer expression is data.
const MOST_LETTERS: usize = 400;

/// A function, a setter, or a lambda that is connected to a signal.
#[derive(Clone, Debug)]
pub(super) struct Method {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// In the order written.
    pub steps: Vec<Step>,
    /// The first is the method's own body.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    /// The step that it belongs to.
    pub opener: Option<usize>,
    /// Its own steps, without those of the blocks in it.
    steps: Vec<usize>,
    /// What must hold for it to run.
    pub condition: String,
    /// For an `else`, the condition of its `if`.
    pub unless: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    If,
    /// A loop or a `match`.
    Opens,
    Declares,
    Returns,
    Plain,
}

/// A statement, without the blocks under it.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub form: Form,
    pub block: usize,
    pub text: String,
    pub place: Place,
    pub calls: Vec<Call>,
    pub set: Option<Set>,
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    /// What it is called on. It is empty for `self`.
    pub on: String,
    pub method: Name,
    pub arguments: Vec<String>,
}

/// An assignment, or a variable's first value.
#[derive(Clone, Debug)]
pub(super) struct Set {
    pub left: String,
    pub sign: Name,
    pub right: String,
}

impl Call {
    fn new(on: &str, method: &str, mut arguments: Vec<String>) -> Self {
        let on = if on == "self" { "" } else { on };
        let on = on.trim_start_matches("self.");
        let named = arguments.first().and_then(|it| unquoted(it));
        let (on, method) = match (method, named) {
            ("call" | "call_deferred" | "rpc", Some(name)) => {
                arguments.remove(0);
                (on, name)
            }
            ("call" | "call_deferred" | "rpc", None) => {
                let (on, method) = on.rsplit_once('.').unwrap_or(("", on));
                (on, method.into())
            }
            _ => (on, method.into()),
        };
        Self {
            on: on.into(),
            method,
            arguments,
        }
    }

    /// The argument at a position, if it is a string.
    pub fn string(&self, nth: usize) -> Option<Name> {
        unquoted(self.arguments.get(nth)?)
    }

    /// For `a.b.emit()` or `a.emit_signal("b")`, `a` and `b`.
    pub fn emitted(&self) -> Option<(&str, Name)> {
        match self.method.as_str() {
            "emit" => Some(self.owner_and_signal()),
            "emit_signal" => Some((&self.on, self.string(0)?)),
            _ => None,
        }
    }

    /// For a `connect`: whose signal it is, its name, and the name of its handler.
    pub fn connected(&self) -> Option<(&str, Name, Name)> {
        let first = self
            .arguments
            .first()
            .filter(|_| self.method == "connect")?;
        let ((from, signal), handler) = match unquoted(first) {
            Some(signal) => ((self.on.as_str(), signal), self.arguments.get(1)?),
            None => (self.owner_and_signal(), first),
        };
        let handler = handler.split(".bind").next()?.split(".unbind").next()?;
        let handler = handler.trim_end_matches(['"', '\'', ')']);
        let mut names = handler.rsplit(|it: char| !it.is_alphanumeric() && it != '_');
        Some((
            from,
            signal,
            self.string(2).or(names.next().map(Name::from))?,
        ))
    }

    fn owner_and_signal(&self) -> (&str, Name) {
        let (owner, signal) = self.on.rsplit_once('.').unwrap_or(("", &self.on));
        (owner, signal.into())
    }
}

impl Method {
    /// A block, and then those around it.
    pub fn around(&self, block: usize) -> impl Iterator<Item = usize> {
        let outer = |block: &usize| Some(self.steps[self.blocks[*block].opener?].block);
        std::iter::successors(Some(block), outer)
    }

    /// Whether a step is in a block, at any depth.
    pub fn is_in(&self, step: usize, block: usize) -> bool {
        self.around(self.steps[step].block).any(|it| it == block)
    }

    pub fn steps_of(&self, block: usize) -> impl Iterator<Item = usize> {
        self.blocks[block].steps.iter().copied()
    }

    /// All that must hold for a step to run, innermost first.
    pub fn conditions(&self, step: usize) -> String {
        let blocks = self.around(self.steps[step].block);
        let conditions: Vec<_> = blocks.map(|it| &*self.blocks[it].condition).collect();
        conditions.join(" ")
    }

    fn returns(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        range.filter(|at| self.steps[*at].form == Form::Returns)
    }

    /// Whether one of two steps lies on the way to the other, or on the way out from it.
    pub fn runs_both(&self, a: usize, b: usize) -> bool {
        let (first, last) = (a.min(b), a.max(b));
        let stops = |at: usize| self.is_in(first, self.steps[at].block);
        (self.is_in(last, self.steps[first].block) || self.is_in(first, self.steps[last].block))
            && !self.returns(first..last).any(stops)
    }

    /// Whether `other` runs whenever `step` does.
    pub fn implies(&self, step: usize, other: usize) -> bool {
        self.is_in(step, self.steps[other].block) && self.returns(step..other).next().is_none()
    }

    /// Whether a step runs whenever the method does.
    pub fn always_runs(&self, step: usize) -> bool {
        self.steps[step].block == 0 && self.implies(0, step)
    }

    /// Whether a step runs whenever the method does, or does so while some state lasts.
    pub fn runs_in_a_state(&self, step: usize) -> bool {
        let lasts = |block: usize| {
            let Block {
                opener, condition, ..
            } = &self.blocks[block];
            opener.is_none_or(|it| {
                self.steps[it].place.text().starts_with("match") || condition.contains("state ==")
            })
        };
        match self.steps[step].block {
            0 => self.always_runs(step),
            block => self.around(block).all(lasts),
        }
    }

    /// The step at which a block starts its work, past the checks that may call it off.
    pub fn start_of(&self, block: usize) -> Option<usize> {
        let steps: Vec<_> = self.steps_of(block).collect();
        let inner = |step: usize| {
            (0..self.blocks.len()).filter(move |it| self.blocks[*it].opener == Some(step))
        };
        let is_guard = |step: usize| {
            let returns = |block| {
                self.steps_of(block)
                    .any(|it| self.steps[it].form == Form::Returns)
            };
            self.steps[step].form == Form::If && inner(step).any(returns)
        };
        let mut work = steps
            .iter()
            .filter(|at| self.steps[**at].form != Form::Declares && !is_guard(**at));
        let first = *work.next().or(steps.last())?;
        let is_all = self.steps[first].form == Form::If && work.next().is_none();
        match is_all.then(|| inner(first).next()).flatten() {
            Some(block) if inner(first).count() == 1 => self.start_of(block),
            _ => Some(first).filter(|it| self.steps[*it].text != "pass"),
        }
    }
}

/// The methods of a script's own node. In a static function or an inner class, `self` is no such node.
pub(super) fn read(tree: &Tree, source: &Source) -> Vec<Method> {
    let code = source.text();
    let (mut methods, mut skip_to) = (Vec::new(), 0);
    for node in descendants(tree) {
        let is_static = || parts(node).iter().any(|it| it.kind() == "static_keyword");
        let name = match node.kind() {
            _ if node.start_byte() < skip_to => None,
            "class_definition" | "function_definition"
                if node.kind() == "class_definition" || is_static() =>
            {
                skip_to = node.end_byte();
                None
            }
            "function_definition" => node
                .child_by_field_name("name")
                .map(|it| text(it, code).into()),
            "set_body" => Some("set".into()),
            "lambda" => handler_name(node, code),
            _ => None,
        };
        let Some((name, body)) = name.zip(node.child_by_field_name("body")) else {
            continue;
        };
        let parameters = node.child_by_field_name("parameters").map(parts);
        let bare = |it: Node| text(it.named_child(0).unwrap_or(it), code).into();
        let mut method = Method {
            name,
            parameters: parameters.into_iter().flatten().map(bare).collect(),
            steps: Vec::new(),
            blocks: Vec::new(),
        };
        read_block(body, Block::default(), DEEPEST, source, &mut method);
        methods.push(method);
    }
    methods
}

/// The name that the editor would give to a lambda that is passed to `connect`.
fn handler_name(lambda: Node, code: &str) -> Option<Name> {
    let call = lambda.parent()?.parent()?;
    let signal = call.prev_named_sibling()?;
    (text(call.named_child(0)?, code) == "connect")
        .then(|| format!("_on_{}", text(signal, code)).into())
}

fn read_block(body: Node, block: Block, depth: usize, source: &Source, method: &mut Method) {
    let (code, own) = (source.text(), method.blocks.len());
    method.blocks.push(block);
    for statement in parts(body) {
        let field = |name| statement.child_by_field_name(name);
        let (form, head) = match statement.kind() {
            "if_statement" => (Form::If, field("condition")),
            "while_statement" => (Form::Opens, field("condition")),
            "for_statement" => (Form::Opens, field("right")),
            "match_statement" => (Form::Opens, field("value")),
            "variable_statement" | "const_statement" => (Form::Declares, None),
            "return_statement" => (Form::Returns, None),
            _ => (Form::Plain, None),
        };
        let (head, opener) = (head.unwrap_or(statement), Some(method.steps.len()));
        let condition = flat(head, code);
        method.blocks[own].steps.push(method.steps.len());
        method.steps.push(Step {
            form,
            block: own,
            text: condition.clone(),
            place: source.place(statement.byte_range()),
            calls: calls(head, code),
            set: set(statement, code),
        });
        let clauses = match (form, statement.kind()) {
            (_, "match_statement") => field("body").map(parts).unwrap_or_default(),
            (Form::If | Form::Opens, _) => [vec![statement], parts(statement)].concat(),
            _ => Vec::new(),
        };
        for clause in clauses.into_iter().filter(|_| depth > 0) {
            let (condition, unless) = match clause.kind() {
                "else_clause" => (String::new(), condition.clone()),
                "elif_clause" | "pattern_section" => {
                    let own = parts(clause).first().map(|it| flat(*it, code));
                    (own.unwrap_or_default(), String::new())
                }
                _ => (condition.clone(), String::new()),
            };
            if let Some(body) = clause.child_by_field_name("body") {
                let block = Block {
                    opener,
                    steps: Vec::new(),
                    condition,
                    unless,
                };
                read_block(body, block, depth - 1, source, method);
            }
        }
    }
}

/// An expression on one line, without its comments.
fn flat(node: Node, code: &str) -> String {
    let lines = text(node, code).lines();
    let words = lines.flat_map(|line| line.split('#').next().unwrap_or(line).split_whitespace());
    let mut flat = String::new();
    for word in words.filter(|it| *it != "\\") {
        if flat.len() > MOST_LETTERS {
            break;
        }
        flat.extend([if flat.is_empty() { "" } else { " " }, word]);
    }
    flat
}

fn set(statement: Node, code: &str) -> Option<Set> {
    let (node, left, right) = match statement.kind() {
        "variable_statement" => (statement, "name", "value"),
        "expression_statement" => (*parts(statement).first()?, "left", "right"),
        // A lambda of one line has no statement around its assignment.
        _ => (statement, "left", "right"),
    };
    let field = |name| Some(flat(node.child_by_field_name(name)?, code));
    let sets = matches!(
        node.kind(),
        "variable_statement" | "assignment" | "augmented_assignment"
    );
    Some(Set {
        left: field(left)
            .filter(|_| sets)?
            .trim_start_matches("self.")
            .into(),
        sign: field("op").map_or("=".into(), Name::from),
        right: field(right)?,
    })
}

/// The calls in an expression, but not those in its lambdas.
fn calls(expression: Node, code: &str) -> Vec<Call> {
    let (mut calls, mut waiting) = (Vec::new(), vec![(expression, 0)]);
    while let Some((node, start)) = waiting.pop() {
        let inner = parts(node);
        if let ("call" | "attribute_call", &[name, arguments]) = (node.kind(), &inner[..]) {
            let before = code.get(start..node.start_byte());
            let on = before.filter(|it| node.kind() != "call" && it.len() < MOST_LETTERS);
            let on = on.unwrap_or_default().trim_end().trim_end_matches('.');
            let arguments = parts(arguments).into_iter().map(|it| flat(it, code));
            calls.push(Call::new(on, text(name, code), arguments.collect()));
        }
        let inner = inner.into_iter().filter(|it| it.kind() != "lambda");
        waiting.extend(inner.map(|it| (it, node.start_byte())));
    }
    calls
}
