//! Exports have the colours of the page.

use kubereel::internals::export::palette::*;

const STYLES: &str = include_str!("../web/css/theme.css");

/// The colour that the first line with `start` gives.
fn in_styles(start: &str) -> Colour {
    let line = STYLES
        .lines()
        .find(|line| line.contains(start))
        .unwrap_or_else(|| panic!("no {start}"));
    let Some((_, pair)) = line.split_once("light-dark(") else {
        return in_styles(&format!(
            "{}:",
            line.split("var(")
                .nth(1)
                .unwrap()
                .split([')', ','])
                .next()
                .unwrap()
        ));
    };
    let mut colours = pair.split([',', ')']).map(|colour| {
        let digits = colour.trim().trim_start_matches('#');
        let doubled: String = digits.chars().flat_map(|digit| [digit; 2]).collect();
        u32::from_str_radix(if digits.len() == 3 { &doubled } else { digits }, 16).unwrap()
    });
    Colour(colours.next().unwrap(), colours.next().unwrap())
}

#[test]
fn the_colours_are_those_of_the_page() {
    let shared = [
        ("panel", PANEL),
        ("sunken", SUNKEN),
        ("line", LINE),
        ("edge", EDGE),
        ("text", TEXT),
        ("muted", MUTED),
        ("accent", ACCENT),
        ("halo", HALO),
        ("good", GOOD),
        ("good-soft", GOOD_SOFT),
        ("busy", BUSY),
        ("busy-soft", BUSY_SOFT),
        ("danger", DANGER),
        ("danger-soft", DANGER_SOFT),
        ("terminal", TERMINAL),
    ];
    for (name, colour) in shared {
        assert_eq!(in_styles(&format!("--{name}:")), colour, "--{name}");
    }
}

#[test]
fn each_revision_has_the_colour_that_it_has_on_the_page() {
    for revision in 1..=REVISIONS.len() as i64 + 1 {
        assert_eq!(
            in_styles(&format!(".{} ", revision_class(revision))),
            revision_colour(revision)
        );
    }
}

#[test]
fn each_actor_has_the_colour_that_it_has_on_the_page() {
    assert_eq!(in_styles("[class*=\"by-\"]"), OTHER_ACTOR);
    let styled: Vec<&str> = STYLES
        .split(".by-")
        .skip(1)
        .filter_map(|rest| rest.split([' ', ',']).next())
        .collect();
    let on_the_page: Vec<_> = styled
        .iter()
        .map(|name| (*name, in_styles(&format!(".by-{name}"))))
        .collect();
    assert_eq!(on_the_page, ACTORS);
}
