//! Lists of people, in BibTeX's three forms and biblatex's fourth.

/// As it is read, each part is still TeX.
#[derive(Debug, Clone, Default)]
pub struct Name {
    pub given: String,
    /// With any "van" or "de".
    pub family: String,
    pub suffix: String,
}

/// The people in a field, and whether it ends with "and others".
pub fn read(field: &str) -> (Vec<Name>, bool) {
    let words = split(field, char::is_whitespace);
    let people = words.split(|word| word.eq_ignore_ascii_case("and"));
    let mut people: Vec<String> = people
        .map(|words| words.join(" ").trim_matches([',', ' ']).into())
        .collect();
    people.retain(|person| !person.is_empty());
    let is_others = |last: &mut String| {
        ["others", "et al.", "et al", "et~al."]
            .contains(&&*last.trim_matches(['{', '}']).to_lowercase())
    };
    let others = people.pop_if(is_others).is_some();
    (people.iter().map(|person| name(person)).collect(), others)
}

fn name(person: &str) -> Name {
    let parts = split(person, |c| c == ',');
    let part = |key: &str| {
        let value = |part: &&str| {
            Some(
                part.strip_prefix(key)?
                    .trim_start()
                    .strip_prefix('=')?
                    .trim()
                    .to_owned(),
            )
        };
        parts.iter().find_map(value).unwrap_or_default()
    };
    let is_suffix = |part: &str| {
        ["jr", "sr", "ii", "iii", "iv"]
            .contains(&&*part.trim_matches(['{', '}', '.']).to_lowercase())
    };
    let of = |given: &str, family: &str, suffix: &str| Name {
        given: given.into(),
        family: family.into(),
        suffix: suffix.into(),
    };
    match parts[..] {
        _ if !part("family").is_empty() => of(
            &part("given"),
            format!("{} {}", part("prefix"), part("family")).trim(),
            &part("suffix"),
        ),
        [whole] => given_first(whole),
        [whole, suffix] if is_suffix(suffix) && whole.contains(' ') => Name {
            suffix: suffix.into(),
            ..given_first(whole)
        },
        [family, given] => of(given, family, ""),
        [family, given, suffix] if is_suffix(suffix) => of(given, family, suffix),
        [family, suffix, given] if is_suffix(suffix) || !suffix.contains(' ') => {
            of(given, family, suffix)
        }
        // People who are parted by commas are best left in the order typed.
        _ => of("", person, ""),
    }
}

/// The family name starts at the first word in lower case, or else is the last word.
fn given_first(person: &str) -> Name {
    let words = split(person, |c| c.is_whitespace() || c == '~');
    let last = words.len().saturating_sub(1);
    let start = words[..last]
        .iter()
        .position(|word| word.starts_with(char::is_lowercase))
        .unwrap_or(last);
    Name {
        given: words[..start].join(" "),
        family: words[start..].join(" "),
        suffix: String::new(),
    }
}

/// Splits outside braces, and not at an accent such as `\~`.
fn split(text: &str, separates: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut escaped) = (0, false);
    let parts = text.split(|c| {
        let is_accent = std::mem::replace(&mut escaped, c == '\\') && c != ' ';
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0 && !is_accent && separates(c)
    });
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}
