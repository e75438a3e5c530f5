//! Editing real files in a temporary folder.

mod forms;
mod layout;
mod saving;
mod timeline;

use std::path::PathBuf;

use oomph::Disk;
use oomph_edit::{Draft, Refusal, Subject};
use serde_json::Value;

struct Desk {
    folder: tempfile::TempDir,
    disk: Disk,
    draft: Draft,
}

impl Desk {
    fn new(text: impl AsRef<[u8]>) -> Self {
        Self::with(&[("juice.jsonc", text.as_ref())], "res://juice.jsonc")
    }

    fn with(files: &[(&str, &[u8])], root: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files.iter().chain(&[("project.godot", &[][..])]) {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        let disk = Disk::around(folder.path());
        let draft = Draft::open(&disk, &[root.into()]);
        assert!(draft.errors().is_empty(), "{:?}", draft.errors());
        Self {
            folder,
            disk,
            draft,
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("juice.jsonc")
    }

    fn set(&mut self, subject: &Subject, path: &str, value: impl Into<Value>) {
        let result = self.draft.set(&self.disk, subject, path, &value.into());
        assert_eq!(result, Ok(()), "{path}");
    }

    fn save(&mut self) -> Result<(), Refusal> {
        self.draft.save(|path| self.disk.locate(path))
    }

    fn saved(&mut self) -> String {
        self.save().unwrap();
        std::fs::read_to_string(self.path()).unwrap()
    }
}

fn rule(id: &str) -> Subject {
    Subject::new("rules", id)
}

const HIT: &str = r#"// Ünïcode comes first.
{
  "rules": [
    {
      "id": "hit", "trigger": "hit", /* why */
      "effect": [
        { "type": "hit_pause", "frames": 4 }, // short
        { "type": "camera_shake", "trauma": 0.30, "_note": "soft" } // last
      ]
    }
  ]
}
"#;
