//! The report in headless Chromium, driven with real key presses over its debugging pipe.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::json;

use super::outputs::{ODD_NAMES, odd_class};
use super::*;

struct Browser {
    child: Child,
    messages: Receiver<Value>,
    session: Value,
    /// Every event so far.
    events: Vec<Value>,
}

impl Browser {
    fn open(site: &Site) -> Self {
        // Chromium reads commands from descriptor 3 and answers on 4. Its own sandbox doesn't start as root.
        let script = "exec chromium --headless --no-sandbox --disable-gpu --disable-background-networking --no-first-run \
            --remote-debugging-pipe --user-data-dir=\"$0\" 3<&0 4>&1 </dev/null >/dev/null 2>&1";
        let mut child = Command::new("sh")
            .args(["-c", script])
            .arg(site.path("profile"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (replies, (sender, messages)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            replies
                .split(0)
                .map_while(Result::ok)
                .try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });
        let mut browser = Self { child, messages, session: Value::Null, events: Vec::new() };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].clone();
        browser.session =
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].clone();
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Page.navigate", json!({ "url": format!("file://{}", site.path("grades/index.html").display()) }));
        browser.wait_for("Sum: class report");
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut command = json!({ "id": 1, "method": method, "params": params });
        if !self.session.is_null() {
            command["sessionId"] = self.session.clone();
        }
        write!(self.child.stdin.as_mut().unwrap(), "{command}\0").unwrap();
        loop {
            let message = self.messages.recv_timeout(Duration::from_secs(120)).expect("Chromium answers");
            if message["id"] == 1 {
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    fn eval(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }))["result"]["value"]
            .clone()
    }

    fn wait_for(&mut self, title: &str) {
        let loaded = (0..1200).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            self.eval("document.readyState == 'complete' && document.title.toLowerCase()") == title.to_lowercase()
        });
        assert!(loaded, "no page called {title}");
    }

    fn press(&mut self, keys: &[&str]) {
        for &key in keys {
            let (text, code) = match key {
                "Enter" => ("\r", 13),
                "Tab" => ("", 9),
                _ => (key, 0),
            };
            for kind in ["keyDown", "keyUp"] {
                self.call(
                    "Input.dispatchKeyEvent",
                    json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code }),
                );
            }
        }
    }

    /// The text of one column, in the rows that can be seen.
    fn column(&mut self, at: usize) -> Value {
        self.eval(&format!("[...document.querySelectorAll('#students tbody tr')].filter(row => row.offsetHeight).map(row => row.cells[{at}].textContent)"))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It quits when its pipe closes.
        drop(self.child.stdin.take());
        let _ = wait_timeout::ChildExt::wait_timeout(&mut self.child, Duration::from_secs(10));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_report_works_offline_by_keyboard_and_on_paper() {
    let site = odd_class();
    grade(&site, "class.zip", &[]);
    let mut browser = Browser::open(&site);
    let names = browser.column(0);
    assert!(ODD_NAMES.iter().all(|name| names.as_array().unwrap().contains(&json!(name))), "{names}");
    let texts = |selector: &str| {
        format!(
            "[...document.querySelectorAll('{selector}')].map(node => node.textContent.trim().replace(/\\s+/g, ' '))"
        )
    };
    assert_eq!(browser.eval(&texts(".tiles dd")), json!(["7 of 8", "50 / 100", "57.1 / 100", "3", "1"]));
    assert_eq!(browser.eval(&texts("#distribution .count")), json!(["2", "2", "3"]));
    assert_eq!(browser.eval(&texts(".failures tr")), json!(["secret/negative 4 of 7", "sample/1 2 of 7"]));
    assert_eq!(browser.eval(&texts(".cluster .tag")), json!(["2", "2"]));

    // The skip link, then the filter and the headers up to Total.
    browser.press(&["Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter"]);
    assert_eq!(browser.column(3), json!(["0", "0", "50", "50", "100", "100", "100", "–"]));
    browser.press(&["Enter"]);
    assert_eq!(browser.column(3), json!(["100", "100", "100", "50", "50", "0", "0", "–"]));
    assert_eq!(browser.eval("document.activeElement.parentElement.ariaSort"), "descending");

    browser.eval("addEventListener('beforeprint', () => window.folded = document.querySelectorAll('.cluster:not([open])').length)");
    assert!(browser.call("Page.printToPDF", json!({}))["data"].as_str().unwrap().starts_with("JVBERi"));
    assert_eq!(browser.eval("window.folded"), 0);
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        json!({ "width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": false }),
    );
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);

    browser.press(&["/", "b", "r", "i"]);
    assert_eq!(browser.column(0), json!(["O'Brien"]));
    browser.press(&["Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter"]);
    browser.wait_for("Feedback for O'Brien");

    for event in &browser.events {
        let is_trouble = ["Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening"]
            .iter()
            .any(|name| event["method"] == *name);
        assert!(
            !is_trouble && event["params"]["request"]["url"].as_str().is_none_or(|url| url.starts_with("file:")),
            "{event}"
        );
    }
}
