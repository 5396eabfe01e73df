//! Coordinate systems, as far as a map needs them: how many true metres a unit is, at the place in question.

use super::Remarks;
use super::source::Source;
use crate::error::{Error, Result};
use crate::files;
use crate::map::{CELL_RANGE_M, Point};

/// The WGS 84 ellipsoid. Other datums differ from it by a few parts in 100,000.
const EQUATOR_M: f64 = 6_378_137.0;
const ECCENTRICITY: f64 = 0.081_819_190_842_622;
const FOOT_M: f64 = 0.3048;

const LON_LAT_PRJ: &str = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;

/// Projections made for one country or zone, whose metres are true to well within 1% there.
const LOCAL_PROJECTIONS: [&str; 11] = [
    "transverse",
    "oblique",
    "conic",
    "albers",
    "azimuthal",
    "stereographic",
    "krovak",
    "cassini",
    "zealand",
    "gauss",
    "utm",
];

/// What a GIS file's coordinates are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Units {
    #[value(alias = "meters", alias = "m")]
    Metres,
    #[value(alias = "ft")]
    Feet,
    #[value(alias = "lonlat")]
    Degrees,
    WebMercator,
}

#[derive(Clone)]
pub(super) struct Crs {
    projection: Projection,
    prj: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Projection {
    /// Lengths are true.
    Plane {
        unit_m: f64,
    },
    LonLat,
    /// `radius` and `false_origin` are in the file's units. Web Mercator projects as if the Earth were a sphere.
    Mercator {
        radius: f64,
        eccentricity: f64,
        false_origin: Point,
        meridian_deg: f64,
    },
}

impl From<Units> for Crs {
    fn from(units: Units) -> Self {
        let (projection, prj) = match units {
            Units::Metres => (Projection::Plane { unit_m: 1.0 }, String::new()),
            Units::Feet => (Projection::Plane { unit_m: FOOT_M }, String::new()),
            Units::Degrees => (Projection::LonLat, LON_LAT_PRJ.into()),
            Units::WebMercator => (
                Projection::Mercator {
                    radius: EQUATOR_M,
                    eccentricity: 0.0,
                    false_origin: Point::ZERO,
                    meridian_deg: 0.0,
                },
                format!(
                    r#"PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",{LON_LAT_PRJ},PROJECTION["Mercator_Auxiliary_Sphere"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",0.0],PARAMETER["Standard_Parallel_1",0.0],PARAMETER["Auxiliary_Sphere_Type",0.0],UNIT["Meter",1.0]]"#
                ),
            ),
        };
        Self { projection, prj }
    }
}

pub(super) fn could_be_lon_lat(point: Point) -> bool {
    (-180.0..=360.0).contains(&point.x) && point.y.abs() <= 90.0
}

impl Crs {
    /// Mercator's projection of the ellipsoid, true at the equator.
    pub(super) fn world_mercator() -> Self {
        Self { projection: mercator("", 1.0), prj: String::new() }
    }

    /// What `--units` says, or else the `.prj` file beside the source.
    pub(super) fn stated(source: &Source, remarks: &mut Remarks) -> Result<Option<Self>> {
        match (source.options.units, source.beside("prj")) {
            (Some(units), _) => Ok(Some(units.into())),
            (None, Some(path)) => {
                let text = files::decode_text(&files::read_bytes(&path)?);
                let cause = "this coordinate system is not understood; say what the coordinates are with `--units`";
                Self::from_prj(text.trim(), remarks).map(Some).ok_or_else(|| Error::input(cause).in_file(path))
            }
            (None, None) => Ok(None),
        }
    }

    /// The same for a grid, with a guess if nothing says.
    pub(super) fn of_grid(source: &Source, corner: Point, step: Point, remarks: &mut Remarks) -> Result<Self> {
        if let Some(crs) = Self::stated(source, remarks)? {
            return Ok(crs);
        }
        let is_local = corner.abs().cmple(step).all();
        let in_degrees = !is_local && could_be_lon_lat(corner) && step.max_element() < *CELL_RANGE_M.start();
        if !is_local {
            let units = if in_degrees { "degrees" } else { "true metres" };
            remarks.push(format!("with no .prj file, coordinates are taken as {units}; `--units` says otherwise"));
        }
        Ok(if in_degrees { Units::Degrees } else { Units::Metres }.into())
    }

    /// Reads well-known text of version 1 or 2, or ArcInfo's older list of keywords.
    fn from_prj(prj: &str, remarks: &mut Remarks) -> Option<Self> {
        let text: String =
            prj.to_lowercase().chars().filter(|letter| !letter.is_whitespace() && *letter != '_').collect();
        // Heights have a unit of their own.
        let text = text.split("vertcs[").next()?.split("vertcrs[").next()?;
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let projection = if has(&["projcs[", "projcrs[", "localcs[", "engcrs["]) {
            let unit_m = number_after_name(text.rsplit_once("unit[")?.1).filter(|unit_m| *unit_m > 0.0)?;
            let method =
                ["projection[\"", "method[\""].iter().find_map(|key| text.split_once(key)?.1.split('"').next());
            match method {
                Some(method) if !LOCAL_PROJECTIONS.iter().any(|local| method.contains(local)) => {
                    if method.contains("mercator") {
                        mercator(text, unit_m)
                    } else {
                        remarks.push(format!("the projection `{method}` may distort lengths; UTM or lon/lat is safer"));
                        Projection::Plane { unit_m }
                    }
                }
                _ => Projection::Plane { unit_m },
            }
        } else if has(&["geogcs[", "geogcrs[", "geodcrs[", "projectiongeographic"]) {
            Projection::LonLat
        } else if text.starts_with("projection") && !text.starts_with("projectionmercator") {
            Projection::Plane { unit_m: if text.replace("zunits", "").contains("unitsfeet") { FOOT_M } else { 1.0 } }
        } else {
            return None;
        };
        Some(Self { projection, prj: prj.into() })
    }

    pub(super) fn prj(&self) -> &str {
        &self.prj
    }

    /// True metres in a unit of x and in a unit of y, in the middle of the box from `min` to `max`.
    pub(super) fn metres_per_unit(&self, min: Point, max: Point, remarks: &mut Remarks) -> Result<Point> {
        let scale = self.projection.metres_per_unit((min + max) / 2.0);
        let on_earth = self.projection != Projection::LonLat || (could_be_lon_lat(min) && could_be_lon_lat(max));
        if !(on_earth && scale.is_finite() && scale.min_element() > 0.0) {
            return Err(Error::input(format!(
                "the coordinates ({:.2}, {:.2}) do not fit their coordinate system; check the .prj file, or give `--units`",
                max.x, max.y
            )));
        }
        let error = (self.projection.metres_per_unit(max) / scale - 1.0).abs().max_element();
        if error > 0.01 {
            remarks.push(format!("the map is so large that lengths at its edges are {:.0}% off", error * 100.0));
        }
        Ok(scale)
    }

    /// The function that turns these coordinates into those of `other`, if there is one.
    pub(super) fn conversion_to(&self, other: &Self) -> Option<impl Fn(Point) -> Point + use<>> {
        let (from, to) = (self.projection, other.projection);
        let is_plane = |projection| matches!(projection, Projection::Plane { .. });
        (is_plane(from) == is_plane(to))
            .then_some(move |point| if from == to { point } else { to.project(from.unproject(point)) })
    }
}

fn mercator(text: &str, unit_m: f64) -> Projection {
    let parameter = |names: &[&str]| {
        names.iter().find_map(|name| number_after_name(text.split_once(&format!("parameter[\"{name}"))?.1))
    };
    let is_web =
        ["pseudo", "webmercator", "auxiliarysphere", "popularvis", "google"].iter().any(|it| text.contains(it));
    let eccentricity = if is_web { 0.0 } else { ECCENTRICITY };
    let (sin, cos) = libm::sincos(parameter(&["standardparallel1", "latitudeof1st"]).unwrap_or(0.0).to_radians());
    let scale = parameter(&["scalefactor"]).unwrap_or(1.0) * cos / (1.0 - (eccentricity * sin).powi(2)).sqrt();
    Projection::Mercator {
        radius: EQUATOR_M * scale / unit_m,
        eccentricity,
        false_origin: ["falseeasting", "falsenorthing"].map(|name| parameter(&[name]).unwrap_or(0.0)).into(),
        meridian_deg: parameter(&["centralmeridian", "longitudeofnatural"]).unwrap_or(0.0),
    }
}

/// The number in text that starts like `"meter",1.0]`.
fn number_after_name(text: &str) -> Option<f64> {
    text.split_once("\",")?.1.split([',', ']']).next()?.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Projection {
    /// Longitude and latitude in degrees, or metres on a plane.
    fn unproject(self, point: Point) -> Point {
        match self {
            Self::Plane { unit_m } => point * unit_m,
            Self::LonLat => point,
            Self::Mercator { radius, eccentricity: e, false_origin, meridian_deg } => {
                let Point { x, y } = (point - false_origin) / radius;
                // Each round gains over two digits.
                let refined = |latitude, _| libm::atan(libm::sinh(y + e * libm::atanh(e * libm::sin(latitude))));
                Point::new(meridian_deg + x.to_degrees(), (0..7).fold(0.0, refined).to_degrees())
            }
        }
    }

    fn project(self, point: Point) -> Point {
        match self {
            Self::Plane { unit_m } => point / unit_m,
            Self::LonLat => point,
            Self::Mercator { radius, eccentricity: e, false_origin, meridian_deg } => {
                let sin = libm::sin(point.y.to_radians());
                let y = libm::atanh(sin) - e * libm::atanh(e * sin);
                false_origin + Point::new((point.x - meridian_deg).to_radians(), y) * radius
            }
        }
    }

    fn metres_per_unit(self, at: Point) -> Point {
        let (sin, cos) = libm::sincos(self.unproject(at).y.to_radians());
        let radians_per_unit = match self {
            Self::Plane { unit_m } => return Point::splat(unit_m),
            Self::LonLat => Point::splat(1_f64.to_radians()),
            Self::Mercator { radius, eccentricity: e, .. } => {
                Point::new(1.0, cos * (1.0 - (e * sin).powi(2)) / (1.0 - e * e)) / radius
            }
        };
        // The radius of the parallel, and the radius of curvature of the meridian.
        let squash = 1.0 - (ECCENTRICITY * sin).powi(2);
        radians_per_unit * Point::new(cos, (1.0 - ECCENTRICITY.powi(2)) / squash) * EQUATOR_M / squash.sqrt()
    }
}
