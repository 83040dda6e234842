//! The answers of the preview's server.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Stdio;

use super::client::Preview;
use crate::harness::{Site, tree};

fn site() -> Site {
    Site::new(&[
        ("content/index.md", "Home. ![A board](<échiquier 盤.svg>)"),
        ("content/échiquier 盤.svg", "<svg/>"),
        ("content/notes/index.md", "Notes."),
        ("content/later.md", "---\ndraft: true\n---\nUnfinished."),
        ("content/private.csv", "secret"),
        ("content/static/film.mp4", "0123456789"),
        ("secret.txt", "secret"),
    ])
}

#[test]
fn serves_pages_drafts_and_files_from_memory() {
    let site = site();
    let before = tree(&site.path(""));
    let preview = Preview::of(&site);
    assert!(preview.host.starts_with("127.0.0.1:"));
    for (path, status, header, text) in [
        (
            "/?a=b",
            200,
            "Content-Type: text/html; charset=utf-8",
            "Home.",
        ),
        ("/later.html", 200, "Cache-Control: no-store", "Unfinished."),
        ("/notes/", 200, "text/html", "Notes."),
        ("/notes?a", 302, "Location: /notes/?a\r", ""),
        (
            "/%C3%A9chiquier%20%E7%9B%A4.svg",
            200,
            "image/svg+xml",
            "<svg/>",
        ),
        (
            "/e%CC%81chiquier%20%E7%9B%A4.svg",
            200,
            "image/svg+xml",
            "<svg/>",
        ),
        ("/assets/style.css", 200, "text/css", ""),
        ("/claims.json", 200, "application/json", "version"),
        ("/nowhere", 404, "text/html", "Page not found"),
    ] {
        let reply = preview.get(path);
        assert_eq!(reply.status, status, "{path}");
        assert!(reply.head.contains(header), "{path}: {}", reply.head);
        assert!(reply.body.contains(text), "{path}: {}", reply.body);
    }
    assert_eq!(tree(&site.path("")), before);
}

#[test]
fn serves_nothing_outside_the_output() {
    let site = site();
    let preview = Preview::of(&site);
    let whole = format!("/{}", site.path("secret.txt").display());
    for path in [
        "/private.csv",
        "/index.md",
        "/secret.txt",
        "/../secret.txt",
        "/%2e%2e%2fsecret.txt",
        "/..\\secret.txt",
        "//notes",
        "/%00",
        "/%ff",
        &whole,
    ] {
        let reply = preview.get(path);
        assert_eq!(reply.status, 404, "{path}");
        assert!(!reply.body.contains("secret"), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_published_file_that_becomes_a_link_out_of_the_site_is_withheld() {
    let (site, elsewhere) = (site(), Site::new(&[("secret.txt", "secret")]));
    let preview = Preview::of(&site);
    std::os::unix::fs::symlink(elsewhere.path("secret.txt"), site.path("link")).unwrap();
    std::fs::rename(site.path("link"), site.path("content/static/film.mp4")).unwrap();
    preview.shows("/", "leaves the site");
    assert_eq!(preview.get("/film.mp4").status, 404);
}

#[test]
fn refuses_foreign_hosts_other_methods_and_nonsense() {
    let site = site();
    let preview = Preview::of(&site);
    for path in ["/", "/.proofpress-events/"] {
        for host in [
            "example.org",
            "localhost.example.org:80",
            "127.0.0.1.example.org",
            "",
        ] {
            let reply = preview.raw(&format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n"));
            assert_eq!(reply.status, 403, "{host}");
        }
    }
    assert_eq!(
        preview
            .raw("GET / HTTP/1.1\r\nhost: LOCALHOST:1\r\n\r\n")
            .status,
        200
    );
    assert_eq!(preview.raw("GET / HTTP/1.1\r\n\r\n").status, 403);
    assert_eq!(preview.raw("hello\r\n\r\n").status, 400);
    assert_eq!(preview.ask("POST", "/", "").status, 405);
}

#[test]
fn answers_head_and_ranges() {
    let site = site();
    let preview = Preview::of(&site);
    let head = preview.ask("HEAD", "/film.mp4", "");
    assert!(
        head.head.contains("video/mp4\r") && head.head.contains("Content-Length: 10"),
        "{}",
        head.head
    );
    assert_eq!(head.body, "");
    for (range, status, header, body) in [
        ("2-4", 206, "bytes 2-4/10", "234"),
        ("7-", 206, "bytes 7-9/10", "789"),
        ("-2", 206, "bytes 8-9/10", "89"),
        ("8-18446744073709551615", 206, "bytes 8-9/10", "89"),
        ("10-", 416, "bytes */10", ""),
        ("0-1,4-5", 200, "Content-Length: 10", "0123456789"),
    ] {
        let reply = preview.ask("GET", "/film.mp4", &format!("Range: bytes={range}\r\n"));
        assert_eq!(
            (reply.status, reply.body.as_str()),
            (status, body),
            "{range}"
        );
        assert!(reply.head.contains(header), "{}", reply.head);
    }
}

#[test]
fn serves_under_the_path_of_the_base_url() {
    let site = site();
    site.set("base_url = \"https://example.org/lab/\"");
    let preview = Preview::of(&site);
    assert_eq!(preview.address, format!("http://{}/lab/", preview.host));
    assert!(preview.get("/lab/").body.contains("Home."));
    for path in ["/", "/lab"] {
        assert!(
            preview.get(path).head.contains("Location: /lab/\r"),
            "{path}"
        );
    }
    assert!(
        preview
            .get("/lab/a/b")
            .body
            .contains("\"/lab/assets/style.css\"")
    );
    assert_eq!(preview.get("/lab/assets/style.css").status, 200);
}

#[test]
fn stalled_clients_block_no_other() {
    let site = site();
    site.write("content/static/large.bin", vec![0; 32 << 20]);
    let preview = Preview::of(&site);
    let _silent: Vec<_> = (0..20).map(|_| preview.send("GET / HT")).collect();
    let _not_reading = preview.send("GET /large.bin HTTP/1.1\r\nHost: localhost\r\n\r\n");
    site.write("content/notes/index.md", "Edited.");
    assert_eq!(preview.shows("/notes/", "Edited.").status, 200);
}

#[test]
fn a_busy_port_or_a_missing_site_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    site()
        .run(&["serve", "--port", &port])
        .fails(&[&format!("cannot listen on port {port}"), "--port"]);
    Site::new(&[])
        .run(&["serve", "--port", "0"])
        .fails(&["is not a site"]);
}

#[test]
fn quiet_still_prints_the_address() {
    let site = site();
    let mut command = site.command();
    let mut child = command
        .args(["serve", "-q", "--port", "0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(line.unwrap().unwrap().starts_with("http://127.0.0.1:"));
}
