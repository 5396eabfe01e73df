//! GeoJSON: longitude and latitude, unless the file has the `crs` member of the format's first version.

use geojson::{GeoJson, GeometryValue, JsonObject, Position};

use super::crs::Crs;
use super::features::Geometry;
use super::source::Source;
use super::{Content, Format, Remarks, Units};
use crate::error::{Error, Result};
use crate::map::Point;

pub(super) const FORMAT: Format = Format {
    name: "GeoJSON",
    endings: &["geojson", "json", "geojsonl"],
    recognises: |source| source.text().trim_start().starts_with('{'),
    read,
};

fn read(source: &Source, remarks: &mut Remarks) -> Result<Content> {
    let (mut geometry, mut crs_name) = (Geometry::default(), None);
    // Some programs write one feature to a line, with no collection round them.
    for document in serde_json::Deserializer::from_str(source.text()).into_iter() {
        let (members, geometries) = match document.map_err(fault)? {
            GeoJson::Geometry(shape) => (shape.foreign_members.clone(), vec![Some(shape)]),
            GeoJson::Feature(feature) => (feature.foreign_members, vec![feature.geometry]),
            GeoJson::FeatureCollection(all) => {
                (all.foreign_members, all.features.into_iter().map(|feature| feature.geometry).collect())
            }
        };
        crs_name = crs_name.or_else(|| name_of_crs(&members?));
        for shape in geometries {
            match shape {
                Some(shape) => add(&shape.value, &mut geometry)?,
                None => geometry.others += 1,
            }
        }
    }
    // A .prj beside it is that of the shapefile from which it was converted, so it is not read.
    let crs = source.options.units.map(Crs::from).or_else(|| crs_name.map(|name| crs_called(&name, remarks)));
    geometry.into_features(source, crs, remarks).map(Content::Features)
}

fn fault(error: serde_json::Error) -> Error {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    let place = if error.column() > 0 { format!(", near column {}", error.column()) } else { String::new() };
    Error::input(format!("this is not valid GeoJSON: {cause:.200}{place}; correct it, or export it again"))
        .at_line(error.line().max(1))
}

fn name_of_crs(members: &JsonObject) -> Option<String> {
    let properties = members.get("crs")?.get("properties")?;
    let name = properties.get("name").or(properties.get("code"))?;
    Some(name.as_str().map_or_else(|| name.to_string(), str::to_uppercase))
}

/// From a name like `urn:ogc:def:crs:EPSG::3857`.
fn crs_called(name: &str, remarks: &mut Remarks) -> Crs {
    let code = name.rsplit([':', '/']).next().unwrap_or_default();
    match code.parse::<u32>() {
        Ok(3857 | 3785 | 900_913 | 102_100 | 102_113) => Units::WebMercator.into(),
        Ok(3395) => Crs::world_mercator(),
        Ok(4120..=4329 | 4600..=4630 | 4674 | 4979 | 6318 | 6668 | 7844) => Units::Degrees.into(),
        Err(_) if code.starts_with("CRS") => Units::Degrees.into(),
        _ => {
            remarks.push(format!("coordinates in {name} are taken as true metres; `--units` says otherwise"));
            Units::Metres.into()
        }
    }
}

fn add(shape: &GeometryValue, to: &mut Geometry) -> Result<()> {
    let paths = |paths: &[Vec<Position>]| paths.iter().map(|positions| path(positions)).collect::<Result<Vec<_>>>();
    match shape {
        GeometryValue::Point { .. } | GeometryValue::MultiPoint { .. } => to.others += 1,
        GeometryValue::LineString { coordinates } => to.lines.push(path(coordinates)?),
        GeometryValue::MultiLineString { coordinates } => to.lines.extend(paths(coordinates)?),
        GeometryValue::Polygon { coordinates } => to.areas.push(paths(coordinates)?),
        GeometryValue::MultiPolygon { coordinates } => {
            coordinates.iter().try_for_each(|rings| paths(rings).map(|rings| to.areas.push(rings)))?;
        }
        GeometryValue::GeometryCollection { geometries } => geometries.iter().try_for_each(|it| add(&it.value, to))?,
    }
    Ok(())
}

fn path(positions: &[Position]) -> Result<Vec<Point>> {
    let point = |position: &Position| match *position.as_slice() {
        [x, y, ..] => Ok(Point::new(x, y)),
        _ => Err(Error::input("a position has fewer than two numbers; repair the geometries in your GIS")),
    };
    positions.iter().map(point).collect()
}
