//! What TeX's commands print.

use math_core::{LatexToMathML, MathDisplay};

use crate::scan;

/// Pairs of a command and its character.
const SYMBOLS: &str = "aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł ss ß SS SS i ı j ȷ dh ð DH Ð th þ TH Þ dj đ DJ Đ ng ŋ NG Ŋ \
    & & % % $ $ # # _ _ { { } } P ¶ S § dag † ddag ‡ pounds £ euro € copyright © ldots … dots … slash / hyphen - lq ‘ rq ’ \
    textendash – textemdash — endash – emdash — textquoteleft ‘ textquoteright ’ textquotedblleft “ textquotedblright ” \
    textquotesingle ' textquotedbl \" quotedblbase „ quotesinglbase ‚ glqq „ grqq “ guillemotleft « guillemotright » \
    guillemetleft « guillemetright » textless < textgreater > less < greater > textbackslash \\ textbar | textunderscore _ \
    textasciitilde ~ textasciicircum ^ textasciiacute ´ textasciigrave ` textbraceleft { textbraceright } textdollar $ \
    textpercent % textampersand & textdegree ° degr ° textcelsius ℃ textregistered ® texttrademark ™ textcopyright © \
    texteuro € textsterling £ textyen ¥ textcent ¢ textperthousand ‰ textpm ± texttimes × textdiv ÷ textminus − \
    textperiodcentered · textbullet • textellipsis … textexclamdown ¡ textquestiondown ¿ textsection § textparagraph ¶ \
    textonehalf ½ textonequarter ¼ textthreequarters ¾ textonesuperior ¹ texttwosuperior ² textthreesuperior ³ \
    textordfeminine ª textordmasculine º textnumero № textmu μ micro µ mathsemicolon ; mathplus + mathcolon : mathcomma , \
    arcsec ″ arcmin ′ sun ☉ TeX TeX LaTeX LaTeX LaTeXe LaTeX2ε BibTeX BibTeX XeTeX XeTeX LuaTeX LuaTeX ConTeXt ConTeXt \
    METAFONT METAFONT MF METAFONT MP MetaPost AmS AMS AmSTeX AMS-TeX AmSLaTeX AMS-LaTeX adddot .";

/// Pairs of an accent and its combining character.
const ACCENTS: &str = "` \u{300} ' \u{301} ^ \u{302} ~ \u{303} = \u{304} u \u{306} . \u{307} \" \u{308} r \u{30A} H \u{30B} v \u{30C} \
    d \u{323} c \u{327} k \u{328} b \u{331} t \u{361} hat \u{302} widehat \u{302} tilde \u{303} widetilde \u{303} bar \u{304} \
    overline \u{304} dot \u{307} ddot \u{308} acute \u{301} grave \u{300} check \u{30C} breve \u{306} vec \u{20D7} not \u{338}";

/// The commands that NASA's ADS writes for the commonest journals of astronomy.
const JOURNALS: [(&str, &str); 18] = [
    ("aj", "The Astronomical Journal"),
    ("apj", "The Astrophysical Journal"),
    ("apjl", "The Astrophysical Journal Letters"),
    ("apjs", "The Astrophysical Journal Supplement Series"),
    ("aap", "Astronomy & Astrophysics"),
    ("aaps", "Astronomy & Astrophysics Supplement Series"),
    ("araa", "Annual Review of Astronomy and Astrophysics"),
    ("mnras", "Monthly Notices of the Royal Astronomical Society"),
    (
        "pasp",
        "Publications of the Astronomical Society of the Pacific",
    ),
    ("pasj", "Publications of the Astronomical Society of Japan"),
    ("jcap", "Journal of Cosmology and Astroparticle Physics"),
    ("icarus", "Icarus"),
    ("nat", "Nature"),
    ("prd", "Physical Review D"),
    ("prl", "Physical Review Letters"),
    ("physrep", "Physics Reports"),
    ("solphys", "Solar Physics"),
    ("ssr", "Space Science Reviews"),
];

fn paired(table: &'static str, name: &str) -> Option<&'static str> {
    let mut words = table.split_ascii_whitespace();
    std::iter::from_fn(|| words.next().zip(words.next()))
        .find_map(|(known, text)| (known == name).then_some(text))
}

pub fn accent(name: &str) -> Option<&'static str> {
    paired(ACCENTS, name)
}

pub fn symbol(name: &str) -> Option<String> {
    let journal = || {
        JOURNALS
            .iter()
            .find_map(|(known, title)| (*known == name).then_some(*title))
    };
    let own = paired(SYMBOLS, name).or_else(journal).map(String::from);
    // `\textalpha` and `\upalpha` are `\alpha`, upright.
    let upright = || {
        name.strip_prefix("text")
            .or_else(|| name.strip_prefix("up"))
    };
    own.or_else(|| mathematics(&format!("\\{name}")))
        .or_else(|| mathematics(&format!("\\{}", upright()?)))
}

/// The characters of a simple formula.
pub fn mathematics(tex: &str) -> Option<String> {
    let converted = LatexToMathML::default()
        .convert_with_local_state(tex, MathDisplay::Inline)
        .ok()?;
    Some(scan::text_of(&converted.mathml))
}
