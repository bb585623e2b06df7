//! A lesson as a small picture for the gallery. Words would be too small to read, so a stroke stands for each.

use std::rc::Rc;

use super::pen::Pen;
use super::{Theme, graph};
use crate::base::Language;
use crate::diagram::Reel;
use crate::diagram::graph::{Extent, Graph, Lens, Tone};
use crate::diagram::shape::{CENTRED, Form, RIGHT_ALIGNED, Shape, rect};
use crate::diagram::timeline::Timeline;
use crate::played::View;

const WIDTH: f32 = 640.0;
const HEIGHT: f32 = 280.0;

fn without_words(shape: &Shape) -> Shape {
    match &shape.form {
        Form::Text { x, y, font, text } => {
            let width = font.width(text) * 0.85;
            let left = match shape.paint.attributes {
                CENTRED => x - width / 2.0,
                RIGHT_ALIGNED => x - width,
                _ => *x,
            };
            let mut stroke = Shape::rectangle("", rect(left, y - 7.0, width, 5.0), 2.5);
            stroke.paint.fill = shape.paint.fill;
            stroke.with(&[("opacity", "0.45")])
        }
        Form::Group(shapes) => Shape::group("", shapes.iter().map(without_words).collect()),
        _ => shape.clone(),
    }
}

/// The moment with most to see. Trouble and traffic count most, and of equals the last.
fn fullest_graph(reel: &Reel, width: f32) -> Graph {
    let style = Extent::of(reel, Language::English, width).style;
    let graph_at = |position| {
        Graph::through(
            &Lens::default(),
            reel,
            position,
            Language::English,
            style,
            width,
        )
    };
    let interest = |graph: &Graph| {
        let of_cards = graph.cards.iter().map(|card| match card.tone {
            Tone::Bad => 5,
            Tone::Good => 3,
            Tone::Plain | Tone::Busy => 2,
            Tone::Gone => 1,
        });
        of_cards.sum::<usize>()
            + graph
                .edges
                .iter()
                .filter(|edge| edge.traffic.is_some())
                .count()
    };
    (0..reel.messages.len())
        .map(graph_at)
        .max_by_key(interest)
        .unwrap_or_default()
}

/// With the part of it that is worth showing, as a `viewBox`.
fn picture(pen: &Pen, reel: &Reel, width: f32) -> (String, String) {
    if reel.played.scenario.view == View::Timeline {
        let timeline = Timeline::new(reel, Language::English, width.max(400.0), HEIGHT);
        let shapes: Vec<Shape> = timeline.shapes.iter().map(without_words).collect();
        return (
            pen.shapes(&shapes),
            format!("0 0 {} {}", timeline.width, timeline.height),
        );
    }
    let mut graph = fullest_graph(reel, WIDTH);
    let left = graph
        .cards
        .iter()
        .map(|card| card.at.x)
        .fold(graph.width, f32::min)
        - 24.0;
    for card in &mut graph.cards {
        card.shapes = card.shapes.iter().map(without_words).collect();
    }
    let height = graph.height.max(150.0);
    let view = format!(
        "{left} {} {} {height}",
        (graph.height - height) / 2.0,
        graph.width - 2.0 * left
    );
    (graph::whole(pen, &graph), view)
}

/// Variants stand side by side.
pub fn thumbnail(reels: &[Rc<Reel>], theme: Theme) -> String {
    let (pen, width) = (
        Pen::new(Language::English, theme),
        WIDTH / reels.len() as f32,
    );
    let mut content = String::new();
    for (number, reel) in reels.iter().enumerate() {
        let (drawn, view) = picture(&pen, reel, width);
        let x = number as f32 * width;
        content += &format!(
            r#"<svg x="{x}" width="{width}" height="{HEIGHT}" viewBox="{view}">{drawn}</svg>"#
        );
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{content}</svg>"#
    )
}
