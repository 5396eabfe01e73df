//! The pages in a real browser: Chromium, opened on a local file and driven through its WebDriver.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{succeeds, table};

struct Browser {
    driver: Child,
    port: u16,
    session: String,
}

impl Browser {
    /// It downloads into `folder`, and can look up no host.
    fn open(folder: &Path, page: &str) -> Self {
        let mut driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port =
            lines.find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
        let mut browser = Self { driver, port: port.unwrap(), session: String::new() };
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n");
        let flags =
            ["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update", "--window-size=1280,900"];
        let flags =
            flags.into_iter().chain(["--host-resolver-rules=MAP * ~NOTFOUND"]).chain(is_root.then_some("--no-sandbox"));
        let options = json!({ "args": Vec::from_iter(flags), "prefs": { "download.default_directory": folder } });
        let wanted = json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser.post("/url", json!({ "url": format!("file://{}", folder.join(page).display()) }));
        browser
    }

    fn request(&self, method: &str, path: &str, body: Value) -> std::io::Result<Value> {
        let (mut stream, body) = (TcpStream::connect(("127.0.0.1", self.port))?, body.to_string());
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        let head = format!("{method} /session{}{path} HTTP/1.1\r\nHost: 127.0.0.1:{}", self.session, self.port);
        stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        let mut reply = BufReader::new(stream);
        let head = reply.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let length =
            head.filter_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok()).last();
        Ok(serde_json::from_reader::<_, Value>(reply.take(length.unwrap_or(0)))?["value"].take())
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let value = self.request("POST", path, body).unwrap();
        assert!(value.get("error").is_none(), "{path}: {value}");
        value
    }

    fn act(&self, selector: &str, act: &str, body: Value) {
        let element = self.post("/element", json!({ "using": "css selector", "value": selector }));
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/{act}"), body);
    }

    fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    fn value_of(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    fn assert_quiet(&self) {
        assert_eq!(self.post("/se/log", json!({ "type": "browser" })), json!([]));
        assert_eq!(self.value_of("performance.getEntriesByType('resource').length"), 0);
        assert_eq!(self.value_of("document.documentElement.scrollWidth <= innerWidth"), true);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.request("DELETE", "", json!({}));
        _ = (self.driver.kill(), self.driver.wait());
    }
}

fn wait_until(what: &str, done: impl Fn() -> bool) {
    // The limit only turns a hang into a failure.
    let give_up = Instant::now() + Duration::from_secs(60);
    while !done() {
        assert!(Instant::now() < give_up, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn an_expert_takes_the_blind_test_offline_and_is_scored() {
    let desk = super::blind::test_made();
    let browser = Browser::open(desk.path(), "test/blind.html");
    let picture = || browser.value_of("document.querySelector('canvas').toDataURL()");
    browser.click("#play");
    wait_until("the clip plays", || browser.value_of("document.querySelector('#time').value > 0.3") == true);
    let early = picture();
    wait_until("the clip ends", || browser.value_of("document.querySelector('#play').textContent") == "Replay");
    assert!(picture() != early);

    let comment = "=Hugs the wall, \"too\" evenly; <b>é</b>";
    for (index, key) in table(desk.file("test/private/key.csv")).iter().enumerate() {
        let says_real = (key.text("truth") == "real") != (index < 2);
        browser.click(if says_real { "[value=real]" } else { "[value=simulated]" });
        browser.click(&format!("[name=confidence][value='{}']", if index < 2 { 1 } else { 4 }));
        if index == 2 {
            browser.act("#comment", "value", json!({ "text": comment }));
            // Reloading loses nothing, and goes on with the first clip that has no answer.
            browser.post("/refresh", json!({}));
        } else if index < 7 {
            browser.click("#next");
        }
    }
    browser.click("nav button:nth-child(3)");
    assert_eq!(browser.value_of("document.querySelector('#comment').value"), comment);
    browser.click("#download");
    wait_until("the answers are saved", || desk.file("answers.csv").metadata().is_ok_and(|file| file.len() > 0));
    browser.assert_quiet();

    assert_eq!(table(desk.file("answers.csv"))[2].text("comment"), format!("'{comment}"));
    let score = succeeds(desk.path(), "blind --score answers.csv --key test/private/key.csv");
    let parts = ["75.0% (6 of 8)", "confidence 1: 0 of 2", "confidence 4: 6 of 6", &format!("“{comment}”")];
    parts.iter().for_each(|part| assert!(score.contains(part), "{part}: {score}"));
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_report_shows_all_its_pictures_offline() {
    let desk = super::report::two_groups();
    let browser = Browser::open(desk.path(), "out/report.html");
    assert_eq!(browser.value_of("[...document.images].filter((image) => image.naturalWidth > 0).length"), 2 + 6);
    let drawn = "[...document.querySelectorAll('svg')].filter((svg) => svg.getBBox().width > 50).length";
    assert_eq!(browser.value_of(drawn), 9 + 5 + 6);
    browser.assert_quiet();
}
