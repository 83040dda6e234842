//! A running `proofpress serve`, and a plain client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::harness::Site;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Preview {
    child: Child,
    pub address: String,
    pub host: String,
    /// One for each whole build.
    pub reports: Receiver<serde_json::Value>,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub struct Events(BufReader<TcpStream>);

impl Preview {
    /// Returns once the first build has ended.
    pub fn of(site: &Site) -> Self {
        let mut command = site.command();
        command.args(["serve", "--json", "--quiet", "--port", "0"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, reports)) = (
            BufReader::new(child.stdout.take().unwrap()).lines(),
            channel(),
        );
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        let mut preview = Self {
            child,
            address: String::new(),
            host: String::new(),
            reports,
        };
        preview.address = preview.report()["address"].as_str().unwrap().into();
        preview.host = preview.address.split('/').nth(2).unwrap().into();
        preview.report();
        preview
    }

    #[track_caller]
    pub fn report(&self) -> serde_json::Value {
        self.reports.recv_timeout(PATIENCE).unwrap()
    }

    /// Waits until builds stop coming, which they never do in a loop.
    #[track_caller]
    pub fn settle(&self) {
        let quiet = || {
            self.reports
                .recv_timeout(Duration::from_millis(700))
                .is_err()
        };
        assert!((0..20).any(|_| quiet()), "the preview keeps building");
    }

    pub fn get(&self, path: &str) -> Reply {
        self.ask("GET", path, "")
    }

    /// Each of `headers` ends in CRLF.
    pub fn ask(&self, method: &str, path: &str, headers: &str) -> Reply {
        self.raw(&format!(
            "{method} {path} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n",
            self.host
        ))
    }

    pub fn raw(&self, request: &str) -> Reply {
        let mut reply = String::new();
        let last = request.replacen("\r\n", "\r\nConnection: close\r\n", 1);
        self.send(&last).read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    pub fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn events(&self, path: &str) -> Events {
        let request = format!(
            "GET /.proofpress-events{path} HTTP/1.1\r\nHost: {}\r\n\r\n",
            self.host
        );
        Events(BufReader::new(self.send(&request)))
    }

    #[track_caller]
    pub fn shows(&self, path: &str, text: &str) -> Reply {
        self.until(path, |reply| reply.body.contains(text))
    }

    #[track_caller]
    pub fn until(&self, path: &str, holds: impl Fn(&Reply) -> bool) -> Reply {
        let start = Instant::now();
        loop {
            let reply = self.get(path);
            if holds(&reply) {
                return reply;
            }
            assert!(
                start.elapsed() < PATIENCE,
                "{}\n\n{}",
                reply.head,
                reply.body
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Events {
    /// The next version that the server announces.
    pub fn version(&mut self) -> String {
        let start = Instant::now();
        let mut lines = (&mut self.0)
            .lines()
            .map(Result::unwrap)
            .take_while(|_| start.elapsed() < PATIENCE);
        lines
            .find_map(|line| Some(line.strip_prefix("data: ")?.to_owned()))
            .unwrap()
    }
}
