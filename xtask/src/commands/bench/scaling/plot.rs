//! Draws time against size, on log-log axes.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use plotters::prelude::*;

use super::growth::Growth;
use super::series::{FLOOR, Series};
use crate::{files, terminal};

const GREY: RGBColor = RGBColor(130, 130, 130);
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(230, 130, 0)];
const LIMIT_COLOUR: RGBColor = RGBColor(200, 30, 30);

pub fn draw(path: &Path, title: &str, all: &[Series], legal: usize, limit: Duration) -> Result<()> {
    files::write(path, &svg(title, all, legal as f64, limit.as_secs_f64())?)
}

fn svg(title: &str, all: &[Series], legal: f64, limit: f64) -> Result<String> {
    let line = |series: &Series| -> Vec<_> {
        series
            .points
            .iter()
            .map(|point| (point.size as f64, point.usage.time.as_secs_f64()))
            .collect()
    };
    let points = || all.iter().flat_map(line).chain([(legal.max(1.0), limit)]);
    let (left, bottom) =
        points().fold((f64::MAX, f64::MAX), |low, it| (low.0.min(it.0), low.1.min(it.1)));
    let (right, top) = (1.5 * points().map(|it| it.0).fold(0.0, f64::max), 2.0 * limit);
    let bottom = bottom / 2.0;

    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (760, 460)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption(title, ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(76)
        .build_cartesian_2d((left..right).log_scale(), (bottom..top).log_scale())?;
    chart
        .configure_mesh()
        .x_desc("size n")
        .y_desc("time of the whole process")
        .x_label_formatter(&|size| format!("{size:.0}"))
        .y_label_formatter(&|&seconds| terminal::time(Duration::from_secs_f64(seconds)))
        .label_style(("sans-serif", 15))
        .light_line_style(TRANSPARENT)
        .draw()?;

    let mut lines: Vec<_> = (all.iter().enumerate())
        .map(|(index, series)| match series.name {
            FLOOR => ("floor: only reads the input".into(), GREY, line(series)),
            name => (
                format!("{name}: {}", Growth::of(&series.points).name),
                COLOURS[index],
                line(series),
            ),
        })
        .collect();
    for (_, colour, points) in &lines {
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, colour.filled())))?;
    }
    let corner = vec![(left, limit), (legal, limit), (legal, bottom)];
    lines.push(("time limit and largest legal size".into(), LIMIT_COLOUR, corner));
    for (label, colour, points) in lines {
        let style = colour.stroke_width(2);
        let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style);
        chart.draw_series(LineSeries::new(points, style))?.label(label).legend(key);
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::Coordinate(12, 44))
        .label_font(("sans-serif", 16))
        .background_style(WHITE)
        .border_style(GREY)
        .draw()?;
    canvas.present()?;
    drop(chart);
    drop(canvas);
    Ok(svg)
}
