//! Adds to a layout's source the calls that follow its cuts and count its loops, since Tera has no hook for them.

use std::ops::Range;

use super::filters::TRACKED;

const KEYWORDS: [&str; 8] = ["in", "and", "or", "not", "is", "if", "elif", "else"];

pub struct Rewritten {
    pub text: String,
    /// It prints variables and other layouts whole, so marks cannot mislead it.
    pub only_prints: bool,
    /// Each insertion's place in the source and its length, in order.
    inserted: Vec<(usize, usize)>,
}

/// A word, a string or one sign, within a tag.
struct Token<'a> {
    text: &'a str,
    range: Range<usize>,
    /// How many brackets are open round it. A bracket is outside its own pair.
    depth: usize,
}

struct Rewriter<'a> {
    source: &'a str,
    insertions: Vec<(usize, String)>,
    /// Each open loop: where its list ends, and how much plain text came before it.
    loops: Vec<(usize, usize)>,
    plain_bytes: usize,
    only_prints: bool,
}

impl Rewritten {
    /// Anything that is not understood is left as it is, for Tera to judge.
    pub fn new(source: &str) -> Self {
        let mut rewriter = Rewriter {
            source,
            insertions: Vec::new(),
            loops: Vec::new(),
            plain_bytes: 0,
            only_prints: true,
        };
        let mut done = 0;
        while let Some(next) = rewriter.next_tag(done) {
            done = next;
        }
        rewriter.insertions.sort_by_key(|(at, _)| *at);
        let (mut text, mut inserted, mut done) = (String::new(), Vec::new(), 0);
        for (at, addition) in &rewriter.insertions {
            text.extend([&source[done..*at], addition]);
            inserted.push((*at, addition.len()));
            done = *at;
        }
        text.push_str(&source[done..]);
        Self {
            text,
            only_prints: rewriter.only_prints,
            inserted,
        }
    }

    /// The offset in the source that an offset in the new text stands for.
    pub fn offset(&self, new: usize) -> usize {
        let take_out = |offset: usize, &(at, length): &(usize, usize)| {
            offset - offset.saturating_sub(at).min(length)
        };
        self.inserted.iter().fold(new, take_out)
    }
}

impl Rewriter<'_> {
    /// Deals with the first tag from `from` on, and gives its end.
    fn next_tag(&mut self, from: usize) -> Option<usize> {
        let source = self.source;
        let mut braces = source[from..].match_indices('{').map(|(at, _)| from + at);
        let start = braces.find(|&at| source[at + 1..].starts_with(['{', '%', '#']))?;
        self.plain_bytes += start - from;
        let past = |word: &str| Some(start + 2 + source[start + 2..].find(word)? + word.len());
        let close = match &source[start..start + 2] {
            "{#" => return past("#}"),
            "{{" => "}}",
            _ => "%}",
        };
        let (tokens, end) = tokens(source, start + 2, close)?;
        let keyword = tokens.first().filter(|_| close == "%}");
        self.only_prints &= match (keyword, &tokens[..]) {
            (Some(keyword), _) => {
                ["extends", "include", "block", "endblock"].contains(&keyword.text)
            }
            (None, [path @ .., bar, safe]) if (bar.text, safe.text) == ("|", "safe") => {
                is_path(path)
            }
            (None, path) => is_path(path),
        };
        match keyword.map_or("", |token| token.text) {
            "raw" => return past("endraw"),
            "for" => self.start_loop(&tokens),
            "endfor" => self.end_loop(),
            "set" | "set_global" => self.assignment(&tokens),
            _ => {}
        }
        for at in 1..tokens.len() {
            let (before, token) = (tokens[at - 1].text, &tokens[at]);
            let is_filter = before == "|" || (at == 1 && before == "filter");
            match token.text {
                name if is_filter && TRACKED.contains(&name) => self.insert(token.range.start, "_"),
                "[" => drop(self.slice(&tokens, at)),
                "for" if token.depth > 0 => drop(self.comprehension(&tokens[at..])),
                _ => {}
            }
        }
        Some(end)
    }

    fn start_loop(&mut self, tokens: &[Token]) {
        let list = tokens.iter().find(|token| token.text == "in");
        if let Some((list, last)) = list.zip(tokens.last()) {
            self.insert(list.range.end, " (");
            self.loops.push((last.range.end, self.plain_bytes));
        }
    }

    fn end_loop(&mut self) {
        if let Some((end, before)) = self.loops.pop() {
            self.insert(
                end,
                format!(") | _looped(bytes={})", self.plain_bytes - before),
            );
        }
    }

    fn comprehension(&mut self, tokens: &[Token]) -> Option<()> {
        let depth = tokens[0].depth;
        let list = tokens.iter().position(|token| token.text == "in")?;
        let ends = |token: &Token| {
            token.depth < depth || (token.depth == depth && ["if", "for"].contains(&token.text))
        };
        let end = tokens[list..].iter().find(|token| ends(token))?;
        self.insert(tokens[list].range.end, " (");
        self.insert(end.range.start, ") | _looped(bytes=0) ");
        Some(())
    }

    /// Joining and spreading are the ways in which a variable can grow.
    fn assignment(&mut self, tokens: &[Token]) {
        if let [_, _, sign, .., last] = tokens
            && sign.text == "="
            && ["~", "..."]
                .iter()
                .any(|grows| self.source[sign.range.end..last.range.end].contains(grows))
        {
            self.insert(sign.range.end, "(");
            self.insert(last.range.end, ") | _kept");
        }
    }

    /// `whole[start:end]`, or `whole[3]`, whose bracket is the token at `open`.
    fn slice(&mut self, tokens: &[Token], open: usize) -> Option<()> {
        let bracket = &tokens[open];
        let close = open
            + 1
            + tokens[open + 1..]
                .iter()
                .position(|token| token.depth <= bracket.depth)?;
        let inside = &tokens[open + 1..close];
        let is_colon = |token: &&Token| token.text == ":" && token.depth == bracket.depth + 1;
        let is_index = || {
            let mut signs = inside.iter().flat_map(|token| token.text.chars());
            !inside.is_empty() && signs.all(|c| c.is_ascii_digit() || c == '-')
        };
        let start_ends = inside
            .iter()
            .find(is_colon)
            .or(is_index().then_some(&tokens[close]))?;
        let belongs = |at: &usize| {
            let token = &tokens[*at];
            let word = token.text.starts_with(is_in_word) && !KEYWORDS.contains(&token.text);
            let joined = token.range.end == tokens[at + 1].range.start;
            let opens = token.depth == bracket.depth && ["(", "["].contains(&token.text);
            let part = word || [".", "?", ")", "]"].contains(&token.text);
            token.depth > bracket.depth || opens || (token.depth == bracket.depth && joined && part)
        };
        let first = (0..open).rev().take_while(belongs).last()?;
        if first > 0 && tokens[first - 1].text == "|" {
            return None;
        }
        let from = tokens[first].range.start;
        let whole = self.source[from..bracket.range.start].trim_end_matches('?');
        let part = &self.source[from..tokens[close].range.end];
        let start = if start_ends.range.start == inside[0].range.start {
            "none"
        } else {
            ""
        };
        self.insert(
            bracket.range.end,
            format!("_sliced(whole={whole}, part={part}, start={start}"),
        );
        self.insert(start_ends.range.start, ")");
        Some(())
    }

    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.insertions.push((at, text.into()));
    }
}

/// The tokens from `start` up to `close`, without the signs that trim white space, and the end of the tag.
fn tokens<'a>(source: &'a str, start: usize, close: &str) -> Option<(Vec<Token<'a>>, usize)> {
    let (mut tokens, mut depth) = (Vec::new(), 0_usize);
    let mut at = start + usize::from(source[start..].starts_with('-'));
    loop {
        let rest = source[at..].trim_start();
        at = source.len() - rest.len();
        if let Some(after) = rest.strip_prefix('-').unwrap_or(rest).strip_prefix(close)
            && depth == 0
        {
            return Some((tokens, source.len() - after.len()));
        }
        let first = rest.chars().next()?;
        let length = match first {
            '"' | '\'' | '`' => string_length(rest, first)?,
            _ if is_in_word(first) => rest.find(|c| !is_in_word(c))?,
            _ => first.len_utf8(),
        };
        depth = depth.saturating_sub(usize::from(")]}".contains(first)));
        let (text, range) = (&rest[..length], at..at + length);
        tokens.push(Token { text, range, depth });
        depth += usize::from("([{".contains(first));
        at += length;
    }
}

/// Names with dots between them.
fn is_path(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .skip(1)
        .step_by(2)
        .all(|token| token.text == ".")
}

fn string_length(text: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    let end = text[1..].find(|c| {
        let ends = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    });
    end.map(|end| end + 2)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
