//! Headless Chromium, worked with real keys, clicks and touches through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// The pipe is descriptors 3 and 4, which only a shell can hand over without `unsafe`.
const START: &str = r#"exec "$(command -v chromium || command -v chromium-browser || command -v google-chrome)" \
    --headless --no-sandbox --disable-gpu --disable-background-networking --no-first-run \
    --remote-debugging-pipe --user-data-dir="$0" about:blank 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const HELPERS: &str = include_str!("helpers.js");

pub const DESKTOP: [u32; 2] = [1280, 900];
pub const PHONE: [u32; 2] = [390, 844];

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    _profile: TempDir,
}

impl Browser {
    pub fn new(size: [u32; 2]) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", START]).arg(profile.path());
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut browser = Self {
            replies: BufReader::new(process.stdout.take().unwrap()),
            process,
            session: Value::Null,
            calls: 0,
            _profile: profile,
        };
        let mut tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        tab["flatten"] = true.into();
        browser.session = browser.call("Target.attachToTarget", tab)["sessionId"].take();
        let screen = json!({ "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size == PHONE });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.call(
            "Emulation.setTouchEmulationEnabled",
            json!({ "enabled": size == PHONE }),
        );
        browser.call("Page.enable", json!({}));
        browser.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": HELPERS }),
        );
        browser
    }

    /// Its events, until this one's reply, are passed over.
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            call["sessionId"] = self.session.clone();
        }
        let pipe = self.process.stdin.as_mut().unwrap();
        pipe.write_all(format!("{call}\0").as_bytes())
            .expect("these tests need Chromium");
        loop {
            let mut reply = Vec::new();
            self.replies.read_until(0, &mut reply).unwrap();
            assert_eq!(reply.pop(), Some(0), "these tests need Chromium");
            let mut reply: Value = serde_json::from_slice(&reply).unwrap();
            if reply["id"] == self.calls {
                assert_eq!(reply["error"], Value::Null, "{call}");
                return reply["result"].take();
            }
        }
    }

    /// Returns once a clip is on the screen.
    pub fn open(&mut self, page: &Path, hash: &str) {
        let url = format!("file://{}{hash}", page.display());
        self.call("Page.navigate", json!({ "url": url }));
        self.until("document.readyState === 'complete' && one('canvas').dataset.frame");
    }

    /// The value of an expression. Any error on the page so far fails the test.
    pub fn see(&mut self, expression: &str) -> Value {
        let checked = format!("(async () => [await ({expression}), errors])()");
        let call = json!({ "expression": checked, "awaitPromise": true, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", call);
        assert_eq!(reply["exceptionDetails"], Value::Null, "{expression}");
        assert_eq!(reply["result"]["value"][1], json!([]));
        reply["result"]["value"][0].take()
    }

    pub fn until(&mut self, condition: &str) {
        self.see(&format!("until(() => {condition})"));
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.see(&format!("texts({selector:?}).join('\\n')"));
        text.as_str().unwrap().into()
    }

    pub fn is_playing(&mut self) -> bool {
        self.text("#play") == "Pause"
    }

    /// Pauses on a frame, as the scrubber does.
    pub fn seek(&mut self, frame: usize) {
        self.see(&format!("seek({frame})"));
    }

    pub fn press(&mut self, key: &str) {
        let codes = [
            ("Tab", 9),
            (" ", 32),
            ("ArrowLeft", 37),
            ("ArrowRight", 39),
            ("ArrowDown", 40),
        ];
        let code = codes.iter().find(|it| it.0 == key).unwrap().1;
        for kind in ["keyDown", "keyUp"] {
            let text = if key == " " { key } else { "" };
            let event =
                json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Scrolls to the element that an expression gives, and returns its middle.
    fn reach(&mut self, element: &str) -> [f64; 2] {
        serde_json::from_value(self.see(&format!("reach({element})"))).unwrap()
    }

    pub fn click(&mut self, element: &str) {
        let [x, y] = self.reach(element);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Puts a finger on an element, moves it this far, and lifts it.
    pub fn touch(&mut self, element: &str, [across, down]: [f64; 2]) {
        let [x, y] = self.reach(element);
        let moves = if [across, down] == [0.0; 2] { 0 } else { 6 };
        for step in 0..=moves {
            let (kind, share) = (
                if step == 0 { "touchStart" } else { "touchMove" },
                f64::from(step) / 6.0,
            );
            let point = json!({ "x": x + across * share, "y": y + down * share });
            self.call(
                "Input.dispatchTouchEvent",
                json!({ "type": kind, "touchPoints": [point] }),
            );
        }
        self.call(
            "Input.dispatchTouchEvent",
            json!({ "type": "touchEnd", "touchPoints": [] }),
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It quits when its pipe closes.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
