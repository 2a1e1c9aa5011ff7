//! The modules in small staged games: a picture of a map in, flags and sites out.

mod attack;
mod construction;
mod defense;
mod economy;
mod host;
mod profiles;
mod saving;
mod upgrade;
