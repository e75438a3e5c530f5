//! Loading rule files, and reloading them when they are saved.

use godot::classes::Os;
use godot::prelude::*;
use oomph::{Diagnostic, Files, Rules};

use crate::hub::Hub;
use crate::hub::state::Loading;
use crate::resources::{DEFAULT_PATH, Resources, on_disk, project_path, stamp};

const POLL_S: f64 = 0.2;

impl Loading {
    pub fn missing(&self) -> Option<&String> {
        self.roots.first().filter(|_| self.missing)
    }

    /// The editor and debug templates reload. A released game never looks at its files again.
    fn watch(&mut self, paths: &[String]) {
        let watched = paths.iter().filter(|_| Os::singleton().is_debug_build());
        self.stamps = watched
            .map(|it| on_disk(it))
            .map(|it| (stamp(&it), it))
            .collect();
    }
}

impl Hub {
    pub fn load_default_rules(&mut self) {
        let path = project_path();
        self.loading.roots = vec![path.clone()];
        // A game that loads its rules from code has no such file, and needs no message.
        self.loading.missing = path == DEFAULT_PATH && Resources.lacks(&path);
        if self.loading.missing {
            self.loading.watch(&[path]);
        } else {
            self.reload();
        }
    }

    /// Lays a file over the present ones, or replaces them. On an error nothing changes.
    pub fn load(&mut self, path: String, add: bool) -> bool {
        let mut roots = if add && !self.loading.missing {
            self.loading.roots.clone()
        } else {
            Vec::new()
        };
        roots.retain(|root| *root != path);
        roots.push(path);
        match Rules::load_from(&Resources, &roots) {
            Ok(rules) => {
                self.loading.roots = roots;
                self.adopt(rules);
                true
            }
            Err(error) => {
                self.report(&error.diagnostics);
                false
            }
        }
    }

    pub fn reload(&mut self) {
        match Rules::load_from(&Resources, &self.loading.roots) {
            Ok(rules) => self.adopt(rules),
            Err(error) => {
                self.loading.watch(&error.paths);
                self.report(&error.diagnostics);
            }
        }
    }

    fn adopt(&mut self, rules: Rules) {
        self.loading.missing = false;
        let code = rules.shaders().map(|it| it.0).chain(rules.scripts());
        self.loading.watch(&Vec::from_iter(
            rules
                .paths()
                .iter()
                .cloned()
                .chain(code.map(ToString::to_string)),
        ));
        self.outbox.forget_warnings();
        self.report(rules.warnings());
        self.set_rules(rules);
    }

    /// Runs these rules from now on.
    pub fn set_rules(&mut self, rules: Rules) {
        self.game.prepare(&rules, &mut self.outbox);
        self.watches.connect_all(&rules);
        self.filters.expect(&rules);
        self.player.set_rules(rules);
        self.prepare();
        self.outbox.emit("rules_changed", &[]);
    }

    /// Gets textures and sounds ready, so that the first hit does not wait for them.
    pub fn prepare(&mut self) {
        let rules = self.player.rules().clone();
        if let Some(picture) = &mut self.picture {
            picture.prepare(&rules, &mut self.outbox);
        }
        let problems = self.sound.as_mut().map(|sound| sound.load(&rules));
        self.report(&problems.unwrap_or_default());
    }

    fn report(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.outbox.log(diagnostic, diagnostic.is_error());
        }
    }

    pub fn poll_files(&mut self, seconds: f64) {
        self.loading.since_poll_s += seconds;
        if self.loading.since_poll_s >= POLL_S {
            self.loading.since_poll_s = 0.0;
            if self
                .loading
                .stamps
                .iter()
                .any(|(then, path)| stamp(path) != *then)
            {
                self.reload();
            }
        }
    }
}
