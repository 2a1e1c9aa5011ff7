//! What a map's properties and layers mean for walking and for sight.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid::TileSet;
use tiled::{Layer, LayerTile, LayerType, Properties, PropertyValue, TileLayer};

use super::{all_layers, frame, tiles};
use crate::map::{Kind, Map};
use crate::output;

const HEADING: &str = "On a Tiled map";

#[derive(Debug, clap::Args)]
pub(crate) struct Names {
    /// The boolean property of tiles that bar the way [default: solid]
    #[arg(long, help_heading = HEADING, value_name = "PROPERTY")]
    solid: Option<String>,
    /// The integer property that says what entering a tile costs [default: cost]
    #[arg(long, help_heading = HEADING, value_name = "PROPERTY")]
    cost: Option<String>,
    /// The boolean property of tiles that hide what is behind them [default: opaque]
    #[arg(long, help_heading = HEADING, value_name = "PROPERTY")]
    opaque: Option<String>,
    /// A layer or group on which every tile is solid; may be repeated
    #[arg(long, help_heading = HEADING, value_name = "LAYER")]
    walls: Vec<String>,
}

/// What a tile, a layer or a group states.
#[derive(Clone, Copy, Default)]
struct Traits {
    is_of_walls: bool,
    solid: Option<bool>,
    opaque: Option<bool>,
    cost: Option<u16>,
}

impl Traits {
    fn within(self, outer: Self) -> Self {
        Self {
            is_of_walls: self.is_of_walls || outer.is_of_walls,
            solid: self.solid.or(outer.solid),
            opaque: self.opaque.or(outer.opaque),
            cost: self.cost.or(outer.cost),
        }
    }
}

impl Names {
    /// Fails if any is given, for a file that is no Tiled map.
    pub(crate) fn refuse(&self) -> Result<()> {
        let is_unused = self.given().next().is_none() && self.walls.is_empty();
        ensure!(
            is_unused,
            "--solid, --cost, --opaque and --walls are for Tiled maps, and this is none"
        );
        Ok(())
    }

    pub(crate) fn apply(&self, source: &tiled::Map) -> Result<Map> {
        self.check(source)?;
        let frame = frame(source)?;
        let none = TileSet::new(frame.layout.grid());
        let mut map = Map::new(Kind::Tiled, frame, none.clone(), none);
        source.layers().try_for_each(|layer| self.lay(layer, Traits::default(), &mut map))?;
        let costs = map.grid().tiles().zip(map.costs.iter().flatten());
        map.obstacles.extend(costs.filter(|(_, cost)| **cost == 0).map(|(pos, _)| pos));
        Ok(map)
    }

    /// The names of the properties of all tiles and layers.
    pub(crate) fn properties(map: &tiled::Map) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for (_, tile) in map.tilesets().iter().flat_map(|set| set.tiles()) {
            names.extend(tile.properties.keys().cloned());
        }
        for layer in all_layers(map.layers()).iter().filter(|it| it.as_object_layer().is_none()) {
            names.extend(layer.properties.keys().cloned());
        }
        names
    }

    /// The names of the layers of tiles and of the groups, from the bottom up.
    pub(crate) fn layers(map: &tiled::Map) -> Vec<String> {
        let layers = all_layers(map.layers()).into_iter();
        layers.filter(|it| it.as_object_layer().is_none()).map(|it| it.name.clone()).collect()
    }

    fn given(&self) -> impl Iterator<Item = &String> {
        [&self.solid, &self.cost, &self.opaque].into_iter().flatten()
    }

    /// A name that is misspelt would leave the map open without a word.
    fn check(&self, map: &tiled::Map) -> Result<()> {
        let (properties, layers) = (Self::properties(map), Self::layers(map));
        if let Some(name) = self.given().find(|name| !properties.contains(*name)) {
            bail!("no tile or layer has the property {name:?}; they have {}", list(&properties));
        }
        if let Some(name) = self.walls.iter().find(|name| !layers.contains(name)) {
            let is_there = all_layers(map.layers()).iter().any(|layer| layer.name == *name);
            ensure!(!is_there, "the layer {name:?} has objects, and only layers of tiles are read");
            bail!("there is no layer {name:?}; the map has {}", list(&layers));
        }
        let is_usual = |name: &&str| properties.contains(*name);
        let says_something = ["solid", "cost", "opaque"].iter().any(is_usual);
        if !says_something && self.given().next().is_none() && self.walls.is_empty() {
            output::note(format_args!(
                "warning: no tile has the property \"solid\", so the map is open. Name another with \
                 --solid (it has {}), or a layer with --walls (it has {})",
                list(&properties),
                list(&layers)
            ));
        }
        Ok(())
    }

    fn lay(&self, layer: Layer, outer: Traits, map: &mut Map) -> Result<()> {
        let traits = || {
            let own = self
                .traits(&layer.properties)
                .with_context(|| format!("the layer {:?}", layer.name))?;
            anyhow::Ok(
                Traits { is_of_walls: self.walls.contains(&layer.name), ..own }.within(outer),
            )
        };
        match layer.layer_type() {
            LayerType::Tiles(tiles) => self.lay_tiles(&tiles, traits()?, map),
            LayerType::Group(group) => {
                group.layers().try_for_each(|it| self.lay(it, traits()?, map))
            }
            LayerType::Objects(_) | LayerType::Image(_) => Ok(()),
        }
    }

    fn lay_tiles(&self, layer: &TileLayer, outer: Traits, map: &mut Map) -> Result<()> {
        let (grid, mut known) = (map.grid(), HashMap::new());
        for (own, tile) in tiles(layer) {
            let Ok(pos) = map.frame.locate(own) else { continue };
            let traits = match known.entry((tile.tileset_index(), tile.id())) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(self.traits_of(tile)?.within(outer)),
            };
            let is_solid = traits.is_of_walls || traits.solid == Some(true);
            if is_solid {
                map.obstacles.insert(pos);
            }
            if traits.opaque.unwrap_or(is_solid) {
                map.opaque.insert(pos);
            }
            if let Some((cost, index)) = traits.cost.zip(grid.index(pos)) {
                map.costs.get_or_insert_with(|| vec![1; grid.area()])[index] = cost;
            }
        }
        Ok(())
    }

    fn traits_of(&self, tile: LayerTile) -> Result<Traits> {
        // See `tidy::uncounted`. A collection of images lists every tile, under any id.
        let count = tile.get_tileset().columns;
        let traits = match tile.get_tile() {
            Some(listed) => self.traits(&listed.properties),
            None if count == 0 || tile.id() < count => Ok(Traits::default()),
            None => Err(anyhow!("the map uses it, but the set has only {count} tiles")),
        };
        traits
            .with_context(|| format!("tile {} of the set {:?}", tile.id(), tile.get_tileset().name))
    }

    fn traits(&self, properties: &Properties) -> Result<Traits> {
        let flag = |text: &str| match &*text.to_lowercase() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        };
        let flag = |name| value(properties, name, "true or false", flag);
        let cost = self.cost.as_deref().unwrap_or("cost");
        Ok(Traits {
            is_of_walls: false,
            solid: flag(self.solid.as_deref().unwrap_or("solid"))?,
            opaque: flag(self.opaque.as_deref().unwrap_or("opaque"))?,
            cost: value(properties, cost, "a whole number from 0 to 65535", |it| it.parse().ok())?,
        })
    }
}

/// A property is read by its text, since Tiled's default type for one is a string.
fn value<T>(
    properties: &Properties,
    name: &str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let text = match properties.get(name) {
        Some(PropertyValue::BoolValue(flag)) => flag.to_string(),
        Some(PropertyValue::IntValue(number)) => number.to_string(),
        Some(PropertyValue::FloatValue(number)) => number.to_string(),
        Some(PropertyValue::StringValue(text)) => text.trim().to_owned(),
        _ => return Ok(None),
    };
    parse(&text).map(Some).with_context(|| format!("{name:?} is {text:?}, and must be {expected}"))
}

/// Names from a file, quoted so that they stay text.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("{name:?}")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
