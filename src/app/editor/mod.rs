//! The pointer on the map: gestures in, edits out.

mod figure;
mod picking;
mod placing;
mod preview;
mod sketch;
mod tool;
mod zoning;

use bevy_egui::egui::{self, Event, PointerButton, Ui};

pub(super) use placing::{Kind, TrapLayout};
pub(super) use tool::{Settings, Tool, ZoneShape};

use super::actions::Action;
use super::look::pixel;
use super::notices::Notice;
use super::revising::Revision;
use super::studio::{Selection, Studio};
use crate::level::{Clip, Edit, Level, Sex, Thing, Turn, Zone};
use crate::map::{Point, shapes};
use crate::scene::Canvas;
use sketch::Sketch;

/// A press that moves less than this is a click.
const CLICK_PX: f64 = 4.0;

#[derive(Default)]
enum Gesture {
    #[default]
    Idle,
    /// `moved_px` tells a pan from a click on nothing.
    Panning {
        moved_px: f32,
    },
    Carrying {
        what: Selection,
        from: Point,
    },
    /// Each click adds a stop to this person's routine.
    Routine(usize),
    CarryingStop {
        person: usize,
        nth: usize,
        from: Point,
    },
    Stroke {
        last: Point,
    },
    /// The points so far, and any size being typed. `held`: where the button went down, while it is still down.
    Figure {
        points: Vec<Point>,
        held: Option<Point>,
        typed: String,
    },
    /// A finished measurement, left on the map.
    Measured(Vec<Point>),
    Pasting(Copied),
}

#[derive(Clone)]
pub(super) enum Copied {
    Clip(Clip),
    Zone(Zone),
}

pub(super) struct Editor {
    pub(super) tool: Tool,
    pub(super) settings: Settings,
    pub(super) clipboard: Option<Copied>,
    gesture: Gesture,
    /// The tool that the eyedropper returns to.
    last_paint_tool: Tool,
}

impl Editor {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            tool: Tool::Select,
            settings: Settings::for_level(level),
            clipboard: None,
            gesture: Gesture::Idle,
            last_paint_tool: Tool::Brush,
        }
    }

    /// Sets out for another level, keeping only the clipboard.
    pub(super) fn suit(&mut self, level: &Level) {
        *self = Self { clipboard: self.clipboard.take(), ..Self::new(level) };
    }

    pub(super) fn take_up(&mut self, tool: Tool) {
        if tool == Tool::Mouse && self.tool == Tool::Mouse {
            self.settings.sex = if self.settings.sex == Sex::Female { Sex::Male } else { Sex::Female };
        }
        if tool == Tool::Place && self.tool == Tool::Place {
            self.settings.kind = self.settings.kind.next();
        }
        (self.tool, self.gesture) = (tool, Gesture::Idle);
        if tool.paints() {
            self.last_paint_tool = tool;
        }
    }

    /// Sets what the Place tool places.
    pub(super) fn choose(&mut self, kind: Kind) {
        (self.settings.kind, self.gesture) = (kind, Gesture::Idle);
    }

    pub(super) fn add_stops(&mut self, person: usize) {
        self.gesture = Gesture::Routine(person);
    }

    /// False if there was no gesture to cancel.
    pub(super) fn cancel(&mut self) -> bool {
        !matches!(std::mem::take(&mut self.gesture), Gesture::Idle)
    }

    pub(super) fn is_drawing(&self) -> bool {
        matches!(self.gesture, Gesture::Figure { .. })
    }

    pub(super) fn is_panning(&self) -> bool {
        matches!(self.gesture, Gesture::Panning { .. })
    }

    pub(super) fn begin_paste(&mut self) {
        if let Some(copied) = &self.clipboard {
            let tool = if matches!(copied, Copied::Zone(_)) { Tool::Select } else { Tool::Area };
            (self.tool, self.gesture) = (tool, Gesture::Pasting(copied.clone()));
        }
    }

    /// False if nothing is being pasted.
    pub(super) fn turn_paste(&mut self, turn: Turn) -> bool {
        let Gesture::Pasting(Copied::Clip(clip)) = &mut self.gesture else { return false };
        *clip = clip.turned(turn);
        true
    }

    fn sketch<'a>(&'a self, studio: &'a Studio) -> Sketch<'a> {
        Sketch {
            map: &studio.level().map,
            tool: self.tool,
            settings: &self.settings,
            px_per_m: studio.camera.view.px_per_m,
        }
    }

    /// Takes this frame's events one by one, so that a quick gesture on a slow machine loses none of its steps.
    pub(super) fn work(
        &mut self,
        ui: &Ui,
        map_area: &egui::Response,
        studio: &Studio,
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        let (events, mut shift, pointer) =
            ui.input(|input| (input.events.clone(), input.modifiers.shift, input.pointer.latest_pos()));
        if matches!(self.gesture, Gesture::Routine(person) if studio.selection != Selection::Thing(person)) {
            self.gesture = Gesture::Idle;
        }
        let place = |pos| studio.camera.view.place(pixel(pos));
        let uncovered = ui.is_enabled()
            && ui.memory(|memory| memory.top_modal_layer().is_none())
            && !egui::Popup::is_any_open(ui.ctx());
        let on_map = |pos| {
            uncovered
                && map_area.rect.contains(pos)
                && ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == map_area.layer_id)
        };
        for event in events {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } => {
                    shift = modifiers.shift;
                    if !pressed {
                        self.release(place(pos), shift, studio, actions);
                    } else if on_map(pos) {
                        self.press(place(pos), shift, studio, actions);
                    }
                }
                Event::PointerMoved(pos) => self.stroke_to(place(pos), studio, actions),
                event if !ui.ctx().egui_wants_keyboard_input() => {
                    self.type_in(&event, pointer.map(place), shift, studio, actions)
                }
                _ => {}
            }
        }
        if let Gesture::Panning { moved_px } = &mut self.gesture {
            *moved_px += map_area.drag_delta().length();
        }
        let pointer = pointer.filter(|&pos| on_map(pos) || map_area.dragged()).map(place);
        if pointer.is_some() {
            ui.ctx().set_cursor_icon(if self.tool == Tool::Select {
                egui::CursorIcon::Default
            } else {
                egui::CursorIcon::Crosshair
            });
        }
        self.preview(canvas, studio, pointer, shift);
    }

    fn press(&mut self, at: Point, shift: bool, studio: &Studio, actions: &mut Vec<Action>) {
        let gesture = std::mem::take(&mut self.gesture);
        let (level, sketch, settings) = (studio.level(), self.sketch(studio), &self.settings);
        let (map, cell) = (sketch.map, sketch.map.cell_at(at));
        self.gesture = match (gesture, self.tool) {
            (Gesture::Pasting(Copied::Zone(zone)), _) => {
                actions.extend(zoning::adding(level, &zone.name, zoning::centred(&zone.shape, at, &sketch)));
                Gesture::Idle
            }
            (Gesture::Pasting(Copied::Clip(clip)), _) => {
                let area = clip.around(cell);
                actions.extend([clip.pasted(level, area.min).into(), Action::Select(Selection::Area(area))]);
                Gesture::Idle
            }
            (Gesture::Figure { points, .. }, _) => {
                let next = sketch.next_point(points[points.len() - 1], at, shift);
                self.extend_figure(points, next, studio, actions)
            }
            (Gesture::Routine(person), _) => {
                actions
                    .extend(map.bounds().contains(cell).then(|| stop(level, person, usize::MAX, sketch.rounded(at))));
                Gesture::Routine(person)
            }
            (_, Tool::Select | Tool::Place) if let Some((person, nth)) = picking::stop_at(studio, at) => {
                Gesture::CarryingStop { person, nth, from: at }
            }
            (_, Tool::Place) if let Some(index) = self.own_kind_at(studio, at) => {
                actions.push(if shift {
                    Edit::RemoveThing(index).into()
                } else {
                    Action::Select(Selection::Thing(index))
                });
                if shift { Gesture::Idle } else { Gesture::Carrying { what: Selection::Thing(index), from: at } }
            }
            (_, Tool::Area) if matches!(studio.selection, Selection::Area(area) if area.contains(cell)) => {
                Gesture::Carrying { what: studio.selection, from: at }
            }
            _ if sketch.form().is_some() => {
                Gesture::Figure { points: vec![sketch.snap(at)], held: Some(at), typed: String::new() }
            }
            (_, Tool::Select) => picking::grab(studio, at).map_or(Gesture::Panning { moved_px: 0.0 }, |what| {
                actions.push(Action::Select(what));
                Gesture::Carrying { what, from: at }
            }),
            (_, Tool::Brush | Tool::Eraser) => {
                self.paint(&[sketch.snap(at)], studio, actions);
                Gesture::Stroke { last: sketch.snap(at) }
            }
            _ if !map.bounds().contains(cell) => Gesture::Idle,
            (_, Tool::Picker) => {
                (self.settings.terrain, self.tool) = (map.terrain_id(cell), self.last_paint_tool);
                Gesture::Idle
            }
            (_, Tool::Place) if !shift => {
                actions.extend(adding(level, settings.thing(sketch.rounded(at))));
                if settings.kind == Kind::Person { Gesture::Routine(level.things.len()) } else { Gesture::Idle }
            }
            (_, tool) => {
                let add = |thing| Edit::InsertThing(level.things.len(), thing).into();
                actions.extend(match tool {
                    Tool::Fill => Some(
                        Edit::paint(
                            shapes::flood(map, cell, |other| map.terrain_id(other) == map.terrain_id(cell)),
                            settings.terrain,
                        )
                        .into(),
                    ),
                    Tool::Door | Tool::Hole => Some(match sketch.opening(at) {
                        cells if cells.is_empty() => {
                            Action::Tell(Notice::news("Click on a wall that has free ground on both sides."))
                        }
                        cells => Edit::Paint(cells).into(),
                    }),
                    _ if shift => picking::removal_at(studio, at),
                    Tool::Food => Some(add(Thing::food(sketch.rounded(at)))),
                    _ => Some(add(Thing::Mouse {
                        at: sketch.rounded(at),
                        sex: settings.sex,
                        condition: settings.condition,
                        heading_deg: None,
                        species: settings.species.clone(),
                        navigator: None,
                    })),
                });
                Gesture::Idle
            }
        };
    }

    /// A thing under the pointer, of the kind that the Place tool would put there.
    fn own_kind_at(&self, studio: &Studio, at: Point) -> Option<usize> {
        picking::start_at(studio, at, self.settings.thing(at).noun())
    }

    fn stroke_to(&mut self, at: Point, studio: &Studio, actions: &mut Vec<Action>) {
        let at = self.sketch(studio).snap(at);
        if let Gesture::Stroke { last } = self.gesture
            && last != at
        {
            self.paint(&[last, at], studio, actions);
            self.gesture = Gesture::Stroke { last: at };
        }
    }

    fn paint(&self, points: &[Point], studio: &Studio, actions: &mut Vec<Action>) {
        let sketch = self.sketch(studio);
        let cells = sketch.cells(points);
        let edit = if self.tool == Tool::Eraser {
            Edit::Paint(sketch.erased(cells))
        } else {
            Edit::paint(cells, self.settings.terrain)
        };
        // All of one frame's strokes make one edit, because each edit copies the map.
        match (actions.last_mut(), edit) {
            (Some(Action::Revise(Revision::Edit(Edit::Paint(earlier)))), Edit::Paint(cells))
                if matches!(self.gesture, Gesture::Stroke { .. }) =>
            {
                earlier.extend(cells)
            }
            (_, edit) => actions.push(edit.into()),
        }
    }

    fn release(&mut self, at: Point, shift: bool, studio: &Studio, actions: &mut Vec<Action>) {
        let gesture = std::mem::take(&mut self.gesture);
        let sketch = self.sketch(studio);
        let dragged = |from: Point| from.distance(at) * sketch.px_per_m > CLICK_PX;
        self.gesture = match gesture {
            Gesture::Figure { points, held: Some(from), .. } if dragged(from) => {
                let next = sketch.next_point(points[0], at, shift);
                self.extend_figure(points, next, studio, actions)
            }
            Gesture::Figure { points, typed, .. } => Gesture::Figure { points, held: None, typed },
            Gesture::Carrying { what: Selection::Animal(id), from } if shift && dragged(from) => {
                actions.push(Action::Revise(Revision::Lift(id, at)));
                Gesture::Idle
            }
            Gesture::Carrying { what, from } => {
                actions.extend(
                    dragged(from).then(|| picking::carry(studio, &sketch, what, from, at)).into_iter().flatten(),
                );
                Gesture::Idle
            }
            Gesture::CarryingStop { person, nth, from } => {
                actions.extend(dragged(from).then(|| stop(studio.level(), person, nth, sketch.rounded(at))));
                Gesture::Idle
            }
            Gesture::Panning { moved_px } => {
                actions.extend((f64::from(moved_px) <= CLICK_PX).then(|| Action::Select(picking::click(studio, at))));
                Gesture::Idle
            }
            Gesture::Stroke { .. } => Gesture::Idle,
            lasting => lasting,
        };
    }
}

/// A new thing is selected, so that its fields are at hand.
fn adding(level: &Level, thing: Thing) -> [Action; 2] {
    [Edit::InsertThing(level.things.len(), thing).into(), Action::Select(Selection::Thing(level.things.len()))]
}

fn stop(level: &Level, person: usize, nth: usize, at: Point) -> Action {
    placing::with_stop(level, person, nth, at).map_or_else(|error| Action::Tell(error.into()), Action::from)
}
