//! The modules in small staged games: a picture of a map in, flags and sites out.

mod attack;
mod construction;
mod crossings;
mod defense;
mod economy;
mod fruit;
mod general;
mod genre;
mod host;
mod ladder;
mod land;
mod long_game;
mod own_modules;
mod pace;
mod partner;
mod poor_starts;
mod profiles;
mod reasons;
mod requests;
mod saving;
mod upgrade;
