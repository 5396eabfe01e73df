//! ESRI shapefiles: the `.shp`, with its `.prj` and `.shx` if they lie beside it. Attributes are not read.

use std::io::Cursor;

use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, Shape, ShapeReader};

use super::crs::Crs;
use super::features::Geometry;
use super::source::Source;
use super::{Content, Format, Remarks};
use crate::error::{Error, Result};
use crate::files;
use crate::map::Point;

pub(super) const FORMAT: Format = Format {
    name: "shapefiles",
    endings: &["shp"],
    recognises: |source| source.bytes.starts_with(&FILE_CODE.to_be_bytes()),
    read,
};

const FILE_CODE: u32 = 9994;

fn read(source: &Source, remarks: &mut Remarks) -> Result<Content> {
    let damaged = |place: &str, error: shapefile::Error| {
        Error::input(format!("{place} is damaged or cut short ({error}); export the shapefile again"))
    };
    let shapes = Cursor::new(&source.bytes);
    // After editing, a .shp can hold dead records that only its index skips.
    let reader = match source.beside("shx") {
        Some(index) => ShapeReader::with_shx(shapes, Cursor::new(files::read_bytes(&index)?)),
        None => ShapeReader::new(shapes),
    };
    let mut reader = reader.map_err(|error| damaged("the header or the .shx index", error))?;
    let mut geometry = Geometry::default();
    for (number, shape) in (1..).zip(reader.iter_shapes()) {
        match shape.map_err(|error| damaged(&format!("shape {number}"), error))? {
            Shape::Polygon(shape) => geometry.areas.push(rings(shape.rings())),
            Shape::PolygonM(shape) => geometry.areas.push(rings(shape.rings())),
            Shape::PolygonZ(shape) => geometry.areas.push(rings(shape.rings())),
            Shape::Polyline(shape) => geometry.lines.extend(shape.parts().iter().map(|part| path(part))),
            Shape::PolylineM(shape) => geometry.lines.extend(shape.parts().iter().map(|part| path(part))),
            Shape::PolylineZ(shape) => geometry.lines.extend(shape.parts().iter().map(|part| path(part))),
            _ => geometry.others += 1,
        }
    }
    let crs = Crs::stated(source, remarks)?;
    geometry.into_features(source, crs, remarks).map(Content::Features)
}

fn rings(rings: &[PolygonRing<impl HasXY>]) -> Vec<Vec<Point>> {
    rings.iter().map(|ring| path(ring.points())).collect()
}

fn path(points: &[impl HasXY]) -> Vec<Point> {
    points.iter().map(|point| Point::new(point.x(), point.y())).collect()
}
