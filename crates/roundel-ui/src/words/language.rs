//! The languages, and which of them a locale asks for.

use super::Words;
use super::phrases::{ENGLISH, SIMPLIFIED, TRADITIONAL};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Simplified,
    Traditional,
}

impl Language {
    pub(crate) const ALL: [Self; 3] = [Self::English, Self::Simplified, Self::Traditional];

    /// Reads a BCP 47 tag such as `zh-Hant-HK`, or a POSIX locale such as `zh_TW.UTF-8`.
    pub(crate) fn of_tag(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let parts: Vec<_> = tag.split(['-', '_', '.', '@']).collect();
        let has = |any: &[&str]| parts.iter().any(|part| any.contains(part));
        match parts[0] {
            "en" | "c" | "posix" => Some(Self::English),
            // A script outranks a region.
            "zh" | "cmn" | "yue" if has(&["hans"]) => Some(Self::Simplified),
            "zh" | "cmn" | "yue" if has(&["hant", "tw", "hk", "mo", "yue"]) => Some(Self::Traditional),
            "zh" | "cmn" => Some(Self::Simplified),
            _ => None,
        }
    }

    /// The first of these locales that we speak, or else English.
    pub(crate) fn first_of(tags: impl IntoIterator<Item = String>) -> Self {
        tags.into_iter().find_map(|tag| Self::of_tag(&tag)).unwrap_or_default()
    }

    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Simplified => "zh-Hans",
            Self::Traditional => "zh-Hant",
        }
    }

    pub(crate) fn words(self) -> &'static Words {
        match self {
            Self::English => &ENGLISH,
            Self::Simplified => &SIMPLIFIED,
            Self::Traditional => &TRADITIONAL,
        }
    }
}

#[test]
fn a_locale_names_its_language() {
    let cases = [
        (Some(Language::English), ["en", "en-GB", "C.UTF-8", "POSIX"]),
        (Some(Language::Simplified), ["zh", "zh_CN.GB18030", "zh-SG", "zh-Hans-HK"]),
        (Some(Language::Traditional), ["zh_TW.UTF-8", "ZH-hk", "zh-Hant-CN", "yue"]),
        (None, ["", "ja-JP", "zha", "de-CH"]),
    ];
    for (language, tags) in cases {
        assert_eq!(tags.map(Language::of_tag), [language; 4], "{tags:?}");
    }
    assert_eq!(Language::ALL.map(|language| Language::of_tag(language.tag())), Language::ALL.map(Some));
}
