// Margrave's C interface: fields, routes, regions, influence, roads and the bot. MIT OR Apache-2.0.
// Generated from the Rust source: MARGRAVE_BLESS=1 cargo test -p margrave-capi --test header
//
// - A pointer that is not null must lead to as much live memory as the call says. An array of no
//   items may be null. Text is UTF-8 and ends in a zero byte. The library keeps no pointer of yours.
// - A handle serves one thread at a time. Different handles share nothing.
// - Start each struct from all zeroes, and pass its `sizeof` where a call asks for a size. Structs
//   grow only at their end or into `spare`, and zero in a new field means what leaving it out did.
// - Results are written only on success.

#ifndef MARGRAVE_H
#define MARGRAVE_H

#include <stddef.h>
#include <stdint.h>

// The version of Globulation 2's formats that `margrave_glob2_encode_order` writes.
#define MARGRAVE_GLOB2_VERSION 83

// The distance of a tile that no source reaches, or that is off the map.
#define MARGRAVE_UNREACHABLE 4294967295

// The signed value of such a tile.
#define MARGRAVE_NO_VALUE 9223372036854775807

// The toll of an edge that cannot be crossed.
#define MARGRAVE_EDGE_CLOSED 4294967295

// The most kinds of resource that a game may have.
#define MARGRAVE_MAX_RESOURCES 16

// Squads number their flags and planned sites from here on. The game's buildings must stay below.
#define MARGRAVE_FIRST_PLAN_ID 4278190080

// The most items in one list of buildings, units, deposits or enemies.
#define MARGRAVE_MAX_PIECES 65536

// The region of a tile that has none.
#define MARGRAVE_NO_REGION 4294967295

// The build time of a tile that already has a road.
#define MARGRAVE_ROAD_BUILT 0

// The build time of a tile that can take no road.
#define MARGRAVE_ROAD_BLOCKED 65535

// The most tiles that a map may have: 4,096 squared.
#define MARGRAVE_MAX_TILES 16777216

// How a call ended. After a failure, `margrave_last_error` names the cause and the call has changed
// nothing. Later releases may add codes.
enum MargraveStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  MARGRAVE_STATUS_OK = 0,
  // A pointer that is needed was null.
  MARGRAVE_STATUS_NULL = 1,
  // A count does not fit the map, a record size is wrong, or a limit is exceeded.
  MARGRAVE_STATUS_SIZE = 2,
  // A value is out of range.
  MARGRAVE_STATUS_INVALID = 3,
  // The profile is unknown or faulty.
  MARGRAVE_STATUS_PROFILE = 4,
  // The bytes are not that kind of save, are damaged, or come from a later release.
  MARGRAVE_STATUS_RESTORE = 5,
  // The order must not reach the game.
  MARGRAVE_STATUS_REFUSED = 6,
  // A fault in the library. The handle may be half changed: free it.
  MARGRAVE_STATUS_PANIC = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveStatus MargraveStatus;
#else
typedef int32_t MargraveStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which tiles are neighbours. All but the square kinds shift odd rows half a tile to the right.
enum MargraveTopology
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Squares that touch along an edge.
  MARGRAVE_TOPOLOGY_SQUARE4 = 0,
  // Squares that touch along an edge or at a corner.
  MARGRAVE_TOPOLOGY_SQUARE8 = 1,
  // Diamonds with eight neighbours.
  MARGRAVE_TOPOLOGY_ISO = 2,
  // Hexagons with neighbours to the left and right.
  MARGRAVE_TOPOLOGY_HEX = 3,
  // Hexagons with neighbours straight above and below.
  MARGRAVE_TOPOLOGY_ISO_HEX = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveTopology MargraveTopology;
#else
typedef uint8_t MargraveTopology;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which opposite edges of the map are joined.
enum MargraveWrap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A flat map.
  MARGRAVE_WRAP_NONE = 0,
  // Left joins right.
  MARGRAVE_WRAP_X = 1,
  // Top joins bottom.
  MARGRAVE_WRAP_Y = 2,
  // A torus.
  MARGRAVE_WRAP_BOTH = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveWrap MargraveWrap;
#else
typedef uint8_t MargraveWrap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a resource is used for.
enum MargraveResourceRole
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Feeds units and breeds new ones.
  MARGRAVE_RESOURCE_ROLE_FOOD = 0,
  // Goes into buildings.
  MARGRAVE_RESOURCE_ROLE_MATERIAL = 1,
  // Nothing depends on it.
  MARGRAVE_RESOURCE_ROLE_LUXURY = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveResourceRole MargraveResourceRole;
#else
typedef uint8_t MargraveResourceRole;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What harvesting does to a resource.
enum MargraveGrowth
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is used up, but spreads from the tiles that survive near water.
  MARGRAVE_GROWTH_SPREADS = 0,
  // It is used up for good.
  MARGRAVE_GROWTH_FINITE = 1,
  // It never leaves its tile, and cannot be cleared.
  MARGRAVE_GROWTH_PERMANENT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveGrowth MargraveGrowth;
#else
typedef uint8_t MargraveGrowth;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a unit is for. It also indexes breeding ratios.
enum MargraveUnitRole
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Harvests and builds.
  MARGRAVE_UNIT_ROLE_WORKER = 0,
  // Discovers the map.
  MARGRAVE_UNIT_ROLE_EXPLORER = 1,
  // Fights.
  MARGRAVE_UNIT_ROLE_WARRIOR = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveUnitRole MargraveUnitRole;
#else
typedef uint8_t MargraveUnitRole;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a building or flag is for.
enum MargraveBuildingRole
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Anything else, such as a wall.
  MARGRAVE_BUILDING_ROLE_OTHER = 0,
  // Turns food into new units.
  MARGRAVE_BUILDING_ROLE_BREEDS = 1,
  // Serves meals.
  MARGRAVE_BUILDING_ROLE_FEEDS = 2,
  // Restores hit points.
  MARGRAVE_BUILDING_ROLE_HEALS = 3,
  // Fires at enemies in range.
  MARGRAVE_BUILDING_ROLE_SHOOTS = 4,
  // Makes units faster on land.
  MARGRAVE_BUILDING_ROLE_TRAINS_WALK = 5,
  // Lets units cross water.
  MARGRAVE_BUILDING_ROLE_TRAINS_SWIM = 6,
  // Lets workers serve buildings of the next level.
  MARGRAVE_BUILDING_ROLE_TRAINS_WORK = 7,
  // Makes warriors stronger.
  MARGRAVE_BUILDING_ROLE_TRAINS_FIGHT = 8,
  // Calls explorers.
  MARGRAVE_BUILDING_ROLE_EXPLORATION_FLAG = 9,
  // Calls warriors.
  MARGRAVE_BUILDING_ROLE_WAR_FLAG = 10,
  // Calls workers to cut resources away.
  MARGRAVE_BUILDING_ROLE_CLEARING_FLAG = 11,
  // Calls workers to the deposit under it, and to others of that resource within its radius.
  MARGRAVE_BUILDING_ROLE_GATHERING_FLAG = 12,
  // Calls workers to repair the building under it.
  MARGRAVE_BUILDING_ROLE_REPAIR_FLAG = 13,
  // Calls warriors back, past any enemy on the way.
  MARGRAVE_BUILDING_ROLE_RETREAT_FLAG = 14,
  // Calls workers to fight.
  MARGRAVE_BUILDING_ROLE_MILITIA_FLAG = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveBuildingRole MargraveBuildingRole;
#else
typedef uint8_t MargraveBuildingRole;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the ground allows.
enum MargraveTerrain
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Not discovered yet.
  MARGRAVE_TERRAIN_UNKNOWN = 0,
  // Units walk here and buildings may stand here.
  MARGRAVE_TERRAIN_BUILDABLE = 1,
  // Units walk here, but nothing is built.
  MARGRAVE_TERRAIN_WALKABLE = 2,
  // Only swimmers cross it.
  MARGRAVE_TERRAIN_WATER = 3,
  // No ground unit crosses it.
  MARGRAVE_TERRAIN_IMPASSABLE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveTerrain MargraveTerrain;
#else
typedef uint8_t MargraveTerrain;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A standing instruction that a team paints on tiles. Each is one bit.
enum MargraveArea
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The team's ground units neither enter nor harvest.
  MARGRAVE_AREA_FORBIDDEN = 1,
  // Idle warriors gather.
  MARGRAVE_AREA_GUARD = 2,
  // Workers cut resources away.
  MARGRAVE_AREA_CLEARING = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveArea MargraveArea;
#else
typedef uint8_t MargraveArea;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a building is in its life.
enum MargravePhase
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Finished and in use. Flags are always so.
  MARGRAVE_PHASE_FINISHED = 0,
  // A new site.
  MARGRAVE_PHASE_CONSTRUCTION = 1,
  // Closed, and waiting for units to leave before an upgrade or repair.
  MARGRAVE_PHASE_EMPTYING = 2,
  // A site for its next level, whose level and footprint it already has.
  MARGRAVE_PHASE_UPGRADE = 3,
  // A site for its own level.
  MARGRAVE_PHASE_REPAIR = 4,
  // Closed, and about to be removed.
  MARGRAVE_PHASE_DEMOLITION = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargravePhase MargravePhase;
#else
typedef uint8_t MargravePhase;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a unit is fit for a job.
enum MargraveCondition
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It can be hired.
  MARGRAVE_CONDITION_HEALTHY = 0,
  // It wants a meal.
  MARGRAVE_CONDITION_HUNGRY = 1,
  // It wants healing.
  MARGRAVE_CONDITION_HURT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveCondition MargraveCondition;
#else
typedef uint8_t MargraveCondition;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a unit is doing.
enum MargraveJob
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing.
  MARGRAVE_JOB_IDLE = 0,
  // Supplying a building, or serving a flag.
  MARGRAVE_JOB_WORKING = 1,
  // On its way to a building, or inside it, to eat, heal or train.
  MARGRAVE_JOB_VISITING = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveJob MargraveJob;
#else
typedef uint8_t MargraveJob;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an order asks for, and the fields of `MargraveOrder` that it uses. Later releases may add
// actions, which a host should ignore.
enum MargraveAction
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing this tick.
  MARGRAVE_ACTION_NONE = 0,
  // Start a site of level 0: `kind`, `pos`, `staff`, `staff_after`.
  MARGRAVE_ACTION_BUILD = 1,
  // Raise a flag: `kind`, `pos`, `staff`, `radius`.
  MARGRAVE_ACTION_RAISE_FLAG = 2,
  // Repair a building if it is damaged, or else upgrade it: `id`, `staff`, `staff_after`.
  MARGRAVE_ACTION_IMPROVE = 3,
  // Call off an upgrade or repair: `id`.
  MARGRAVE_ACTION_CANCEL_WORKS = 4,
  // Remove a building, site or flag: `id`.
  MARGRAVE_ACTION_REMOVE = 5,
  // Set how many units it asks for: `id`, `staff`.
  MARGRAVE_ACTION_SET_STAFF = 6,
  // Set how soon it gets idle workers: `id`, `precedence`.
  MARGRAVE_ACTION_SET_PRECEDENCE = 7,
  // Set in which proportions it breeds: `id`, `ratios`.
  MARGRAVE_ACTION_SET_RATIOS = 8,
  // Set a flag's reach: `id`, `radius`.
  MARGRAVE_ACTION_SET_RADIUS = 9,
  // Set the least level of a flag's units: `id`, `min_level`.
  MARGRAVE_ACTION_SET_MIN_LEVEL = 10,
  // Move a flag with its units: `id`, `pos`.
  MARGRAVE_ACTION_MOVE_FLAG = 11,
  // Paint an area on tiles: `area`, `tiles`, `tile_count`.
  MARGRAVE_ACTION_ADD_AREA = 12,
  // Wipe an area off tiles: `area`, `tiles`, `tile_count`.
  MARGRAVE_ACTION_REMOVE_AREA = 13,
  // Pay for one unit, and train it at a building that is idle: `id`, `kind`.
  MARGRAVE_ACTION_TRAIN = 14,
  // Show the team `id` the buildings that feed, so that its hungry units may come over.
  MARGRAVE_ACTION_SHOW_FOOD = 15,
  // Hide them from the team `id` again.
  MARGRAVE_ACTION_HIDE_FOOD = 16,
  // Pay for a piece of research, and do it at a building that is idle: `id`, `kind`.
  MARGRAVE_ACTION_RESEARCH = 17,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveAction MargraveAction;
#else
typedef uint8_t MargraveAction;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// When a diagonal step is allowed, given the two tiles that it passes between.
enum MargraveCorners
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Always.
  MARGRAVE_CORNERS_CUT = 0,
  // Unless both are obstacles.
  MARGRAVE_CORNERS_ONE_OPEN = 1,
  // Only if neither is an obstacle.
  MARGRAVE_CORNERS_BOTH_OPEN = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveCorners MargraveCorners;
#else
typedef uint8_t MargraveCorners;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an edit does.
enum MargraveChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Makes the rectangle an obstacle.
  MARGRAVE_CHANGE_BLOCK = 0,
  // Takes obstacles off the rectangle.
  MARGRAVE_CHANGE_UNBLOCK = 1,
  // Sets the rectangle's terrain factor to `terrain`.
  MARGRAVE_CHANGE_TERRAIN = 2,
  // Makes `pos` a source.
  MARGRAVE_CHANGE_ADD_SOURCE = 3,
  // Makes `pos` no source.
  MARGRAVE_CHANGE_REMOVE_SOURCE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveChange MargraveChange;
#else
typedef uint8_t MargraveChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a network is searched for.
enum MargraveMethod
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Usually optimal.
  MARGRAVE_METHOD_BEST = 0,
  // Grows from the first city, always to the nearest one not yet joined. Quickest.
  MARGRAVE_METHOD_GREEDY = 1,
  // A minimum spanning tree over the distances between cities.
  MARGRAVE_METHOD_SPANNING = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveMethod MargraveMethod;
#else
typedef uint8_t MargraveMethod;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a budget counts.
enum MargraveBudgetUnit
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // There is no budget.
  MARGRAVE_BUDGET_UNIT_NONE = 0,
  // New tiles.
  MARGRAVE_BUDGET_UNIT_TILES = 1,
  // Turns of work.
  MARGRAVE_BUDGET_UNIT_TURNS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveBudgetUnit MargraveBudgetUnit;
#else
typedef uint8_t MargraveBudgetUnit;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a place is left out of a plan.
enum MargraveLeftOut
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Its road would cost as much as it is worth, or more.
  MARGRAVE_LEFT_OUT_NOT_WORTH_IT = 0,
  // The budget gains more elsewhere, or does not reach.
  MARGRAVE_LEFT_OUT_OVER_BUDGET = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveLeftOut MargraveLeftOut;
#else
typedef uint8_t MargraveLeftOut;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What makes one network better than another.
enum MargraveObjective
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The fewest new tiles, then the least build time.
  MARGRAVE_OBJECTIVE_TILES = 0,
  // The fewest tiles, old or new, then the least build time.
  MARGRAVE_OBJECTIVE_LENGTH = 1,
  // The least build time, then the fewest new tiles.
  MARGRAVE_OBJECTIVE_TIME = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveObjective MargraveObjective;
#else
typedef uint8_t MargraveObjective;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something that happened in the game and may outdate a plan.
enum MargraveRoadEvent
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A road was finished. On the network this only ends the tile's bonus.
  MARGRAVE_ROAD_EVENT_ROAD_BUILT = 0,
  // A road was destroyed.
  MARGRAVE_ROAD_EVENT_ROAD_PILLAGED = 1,
  // The player founded a city. The next update replans, so that its road can start at once.
  MARGRAVE_ROAD_EVENT_CITY_FOUNDED = 2,
  // The player gained or lost a city.
  MARGRAVE_ROAD_EVENT_CITY_CHANGED_HANDS = 3,
  // Terrain, borders, technology, links or promises changed.
  MARGRAVE_ROAD_EVENT_MAP_CHANGED = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveRoadEvent MargraveRoadEvent;
#else
typedef uint8_t MargraveRoadEvent;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a stamp fades. Values are rounded down.
enum MargraveFalloff
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Not at all within its range.
  MARGRAVE_FALLOFF_CONSTANT = 0,
  // Evenly, to reach 0 one straight step past its range.
  MARGRAVE_FALLOFF_LINEAR = 1,
  // By the square of the linear share.
  MARGRAVE_FALLOFF_QUADRATIC = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveFalloff MargraveFalloff;
#else
typedef uint8_t MargraveFalloff;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What one unit or building does, in a game that commands them one by one. Later releases may add
// deeds, which a host should ignore.
enum MargraveDeed
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is free for a command.
  MARGRAVE_DEED_NONE = 0,
  // It stands still, or is busy with something that has no other name here.
  MARGRAVE_DEED_WAIT = 1,
  // Step to the neighbouring tile `pos`.
  MARGRAVE_DEED_MOVE = 2,
  // Strike once at `pos`, which is within reach.
  MARGRAVE_DEED_ATTACK = 3,
  // Take a load from the deposit on the neighbouring tile `pos`.
  MARGRAVE_DEED_GATHER = 4,
  // Hand the load to the building on the neighbouring tile `pos`.
  MARGRAVE_DEED_BRING_BACK = 5,
  // Pay for a building of `kind` with its top left tile at `pos` and begin it, or work on its site.
  MARGRAVE_DEED_BUILD = 6,
  // Of a building: pay for a unit of `kind` and train it, to come out at `pos`.
  MARGRAVE_DEED_TRAIN = 7,
  // Of a building: pay for the research `kind`, and do it.
  MARGRAVE_DEED_RESEARCH = 8,
  // Work on the team's damaged building on the neighbouring tile `pos`.
  MARGRAVE_DEED_REPAIR = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveDeed MargraveDeed;
#else
typedef uint8_t MargraveDeed;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How far a unit has come with an order to move or to attack-move. Later releases may add more.
enum MargraveProgress
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no such order, or is dead.
  MARGRAVE_PROGRESS_NONE = 0,
  // It walks, fights, or waits its turn.
  MARGRAVE_PROGRESS_UNDER_WAY = 1,
  // It has got there.
  MARGRAVE_PROGRESS_ARRIVED = 2,
  // Units that do not move bar its way. It goes on as soon as it can.
  MARGRAVE_PROGRESS_BLOCKED = 3,
  // The map has no way there. It goes as near as it can, and on if one opens.
  MARGRAVE_PROGRESS_UNREACHABLE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveProgress MargraveProgress;
#else
typedef uint8_t MargraveProgress;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether sight slips between two opaque tiles that touch at a corner.
enum MargraveGaps
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It does, except on `MARGRAVE_TOPOLOGY_SQUARE4`.
  MARGRAVE_GAPS_USUAL = 0,
  // It does.
  MARGRAVE_GAPS_OPEN = 1,
  // It does not, so a diagonal wall is tight.
  MARGRAVE_GAPS_SHUT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveGaps MargraveGaps;
#else
typedef uint8_t MargraveGaps;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a team knows of a tile.
enum MargraveSeen
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing.
  MARGRAVE_SEEN_NEVER = 0,
  // What it was like.
  MARGRAVE_SEEN_BEFORE = 1,
  // What it is like.
  MARGRAVE_SEEN_NOW = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveSeen MargraveSeen;
#else
typedef uint8_t MargraveSeen;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where to stand, given a goal's tiles.
enum MargraveStand
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // On any of them.
  MARGRAVE_STAND_ON = 0,
  // One step from them, and not on them. They may be barred, as a building is.
  MARGRAVE_STAND_BESIDE = 1,
  // Within `range` steps of any, whatever is in between.
  MARGRAVE_STAND_WITHIN_STEPS = 2,
  // Within `range` columns and rows of any, as the crow flies.
  MARGRAVE_STAND_WITHIN_CIRCLE = 3,
  // As closely round the origin of `area` as the group can gather. All of it arrives.
  MARGRAVE_STAND_AROUND = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveStand MargraveStand;
#else
typedef uint8_t MargraveStand;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a unit of a crowd is doing.
enum MargraveTravel
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no goal.
  MARGRAVE_TRAVEL_IDLE = 0,
  // It is on its way, though it may have to wait its turn.
  MARGRAVE_TRAVEL_MOVING = 1,
  // It is at its goal.
  MARGRAVE_TRAVEL_ARRIVED = 2,
  // Its goal is full, or units that do not move bar the way.
  MARGRAVE_TRAVEL_BLOCKED = 3,
  // The map has no way to its goal.
  MARGRAVE_TRAVEL_UNREACHABLE = 4,
  // Its goal is in a wall.
  MARGRAVE_TRAVEL_GOAL_BARRED = 5,
  // It holds its ground, or is foreign.
  MARGRAVE_TRAVEL_HOLDING = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveTravel MargraveTravel;
#else
typedef uint8_t MargraveTravel;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a weapon can strike.
enum MargraveTargets
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Buildings, and units that walk.
  MARGRAVE_TARGETS_GROUND = 0,
  // Units that fly.
  MARGRAVE_TARGETS_AIR = 1,
  // All of them.
  MARGRAVE_TARGETS_BOTH = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveTargets MargraveTargets;
#else
typedef uint8_t MargraveTargets;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What becomes of a blow whose target steps away before it lands.
enum MargraveBlows
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // That is not known.
  MARGRAVE_BLOWS_UNKNOWN = 0,
  // It hits all the same.
  MARGRAVE_BLOWS_FOLLOW = 1,
  // It lands on the tile, and so misses.
  MARGRAVE_BLOWS_CAN_BE_DODGED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveBlows MargraveBlows;
#else
typedef uint8_t MargraveBlows;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether more builders finish a site sooner.
enum MargraveBuilders
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // No: one works on it, until it is finished.
  MARGRAVE_BUILDERS_ONE = 0,
  // Yes: each adds as much.
  MARGRAVE_BUILDERS_MANY = 1,
  // None is needed once it is begun.
  MARGRAVE_BUILDERS_TO_BEGIN = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MargraveBuilders MargraveBuilders;
#else
typedef uint8_t MargraveBuilders;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A computer player for one team, with all that it has been shown.
typedef struct MargraveBot MargraveBot;

// The kinds of buildings, units and resources in a game. Each sort is numbered from 0 in the order
// of adding. A kind may name others that are added later; `margrave_bot_new` checks them.
typedef struct MargraveCatalogue MargraveCatalogue;

// Moves the units on one map, of which it keeps a copy.
typedef struct MargraveCrowd MargraveCrowd;

// The distance from every tile to the nearest source.
typedef struct MargraveField MargraveField;

// Finds many routes for one kind of unit on one map, of which it keeps a copy.
typedef struct MargraveFinder MargraveFinder;

// What a team's watchers see, and what they have seen.
typedef struct MargraveFog MargraveFog;

// An influence map: on each tile, the sum of the stamps that reach it.
typedef struct MargraveInfluence MargraveInfluence;

// What is joined to what, kept up to date as the map changes.
typedef struct MargraveJoins MargraveJoins;

// Plans the trips of many units at once, and improves the plan for as long as it is given work.
typedef struct MargravePlanner MargravePlanner;

// Every tile on which a trip could end, and the way to each.
typedef struct MargraveReach MargraveReach;

// A map divided into regions at its narrows. Regions and passes are numbered from 0.
typedef struct MargraveRegions MargraveRegions;

// One player's road network: a plan that all workers share, remade only when events outdate it.
typedef struct MargraveRoadNetwork MargraveRoadNetwork;

// A road network, and the work that it still needs.
typedef struct MargraveRoadPlan MargraveRoadPlan;

// Room for one field of view after another.
typedef struct MargraveView MargraveView;

// The shape of a map, whose tiles are stored row by row. This struct keeps its size.
typedef struct MargraveGrid {
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
  // A `MargraveTopology`.
  uint8_t topology;
  // A `MargraveWrap`.
  uint8_t wrap;
  // Zero.
  uint8_t spare[6];
} MargraveGrid;

// A column and a row. This struct never grows.
typedef struct MargravePos {
  // The column, from the left.
  int32_t x;
  // The row, from the top.
  int32_t y;
} MargravePos;

// Stairs, a portal or a ferry. This struct keeps its size.
typedef struct MargraveLink {
  // Where it is entered.
  struct MargravePos from;
  // Where it leads.
  struct MargravePos to;
  // The whole price, which may be 0.
  uint32_t cost;
  // Not zero if it does not lead back.
  uint8_t one_way;
  // Zero.
  uint8_t spare[3];
} MargraveLink;

// How a unit moves. All zeroes is an open map on which every step costs 1.
//
// A step costs its step cost times the terrain of the tile that it enters, plus the toll of the edge
// that it crosses. A walk may begin or end on a barred tile, but never passes through one.
typedef struct MargraveMovement {
  // Null, or a byte for each tile: not zero where it is barred.
  const uint8_t *obstacles;
  // Null, or a factor for each tile on the cost of entering it; 0 bars it.
  const uint16_t *terrain;
  // The length of `obstacles` and of `terrain`, where given.
  size_t tile_count;
  // Steps between tiles that need not be neighbours.
  const struct MargraveLink *links;
  // How many links.
  size_t link_count;
  // Null, or what crossing from a tile to one that shares an edge with it adds to a step, or
  // `MARGRAVE_EDGE_CLOSED`. It is called only until the call that takes it returns. It must
  // answer alike all that time, and neither throw, jump out, nor use that call's handles.
  uint32_t (*toll)(void *context, struct MargravePos from, struct MargravePos to);
  // What `toll` is given.
  void *context;
  // The cost of a step across an edge. Zero means 1.
  uint16_t straight_cost;
  // The cost of a step across a corner. Zero means the same as across an edge.
  uint16_t diagonal_cost;
  // A `MargraveCorners`.
  uint8_t corners;
  // The side of the unit, in tiles; its position is its top left tile. Zero means 1.
  uint8_t unit_size;
  // Zero.
  uint8_t spare[2];
} MargraveMovement;

// The rules of a crowd. All zeroes are the usual ones.
typedef struct MargraveCrowdRules {
  // Unless zero, what a tick may spend on fields, in units of about a nanosecond.
  uint32_t work;
  // Not zero if a unit may not enter a tile that another is still leaving. Otherwise the game must
  // begin all the steps of a tick together.
  uint8_t no_following;
  // Zero.
  uint8_t spare[3];
} MargraveCrowdRules;

// A block of tiles, which continues across a seam and stops at any other edge. This struct never grows.
typedef struct MargraveRect {
  // The top left tile.
  struct MargravePos origin;
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
} MargraveRect;

// A unit of a crowd, as it is in this tick.
typedef struct MargraveMover {
  // Any number that stays with it from tick to tick.
  uint64_t id;
  // Its top left tile.
  struct MargravePos pos;
  // Where it is stepping to, if `is_stepping`.
  struct MargravePos stepping_to;
  // Its goal, counted from 1. With zero it is idle: it makes way for others, and comes back.
  uint32_t goal;
  // Zero, or a number from `margrave_crowd_add_kind`.
  uint32_t kind;
  // The ticks that its next step takes. Zero means 1.
  uint16_t pace;
  // Of two that meet, the higher goes first.
  uint8_t priority;
  // Not zero in the middle of a step. It then takes up both places, and gets no other step.
  uint8_t is_stepping;
  // Not zero if it does not move in this tick, for anyone.
  uint8_t holds;
  // Not zero if you do not command it. It then needs no `id`.
  uint8_t is_foreign;
  // Zero.
  uint8_t spare[2];
} MargraveMover;

// Where units are to go. Those with equal goals share one field.
typedef struct MargraveGoal {
  // Null, or tiles of which the nearest will do, in place of `area`.
  const struct MargravePos *tiles;
  // How many tiles.
  size_t tile_count;
  // The tiles. A width or height of zero means 1.
  struct MargraveRect area;
  // For `margrave_crowd_assign`, how many units it takes. Zero means 1.
  uint32_t room;
  // For `margrave_crowd_assign`, how much further away it counts as.
  uint32_t surcharge;
  // A `MargraveStand`.
  uint8_t stand;
  // See `stand`.
  uint8_t range;
  // Zero.
  uint8_t spare[6];
} MargraveGoal;

// All the units on the map in this tick, and their goals.
typedef struct MargraveCrowdView {
  // Yours and the foreign ones, in any order.
  const struct MargraveMover *units;
  // How many units.
  size_t unit_count;
  // The `sizeof` of one.
  size_t unit_size;
  // What the units' `goal` refers to. Their order may change from tick to tick.
  const struct MargraveGoal *goals;
  // How many goals.
  size_t goal_count;
  // The `sizeof` of one.
  size_t goal_size;
} MargraveCrowdView;

// What a unit is to do in this tick. This struct keeps its size.
typedef struct MargraveStep {
  // Where it begins to step now, or else where it is.
  struct MargravePos to;
  // 1 if it begins a step, and else 0.
  uint8_t moves;
  // A `MargraveTravel`.
  uint8_t travel;
  // Zero.
  uint8_t spare[6];
} MargraveStep;

// A deed that is under way; all zeroes for none. This struct keeps its size.
typedef struct MargraveActivity {
  // The tile that the deed names.
  struct MargravePos pos;
  // The tick at which it takes effect. Until then a unit stays on its tile.
  uint32_t until;
  // A `MargraveDeed`.
  uint8_t deed;
  // The kind that is built or trained, or the research.
  uint8_t kind;
  // Zero.
  uint8_t spare[2];
} MargraveActivity;

// One of the team's own buildings, sites or flags.
typedef struct MargraveBuilding {
  // The host's number for it, which may be reused once it is gone.
  uint32_t id;
  // Its top left tile; for a flag, its centre.
  struct MargravePos pos;
  // Hit points left.
  uint32_t hp;
  // What it holds, by resource; for a site, what has been delivered.
  uint16_t stock[MARGRAVE_MAX_RESOURCES];
  // Its kind in the catalogue.
  uint8_t kind;
  // Its level; for a site, the level that it becomes.
  uint8_t level;
  // A `MargravePhase`.
  uint8_t phase;
  // How many units it asks for.
  uint8_t staff_wanted;
  // How many units it has.
  uint8_t staff;
  // Whether it gets them after others (negative), before others (positive) or neither.
  int8_t precedence;
  // Places taken by units that are inside or on their way.
  uint8_t guests;
  // If it breeds: the weight of each `MargraveUnitRole`.
  uint8_t ratios[3];
  // If it is a flag: its reach in tiles.
  uint8_t radius;
  // If it is a flag: the least level of the units that may join.
  uint8_t min_level;
  // Not zero if an enemy struck it in the last few seconds.
  uint8_t under_attack;
  // Zero.
  uint8_t spare[3];
  // What it is in the middle of.
  struct MargraveActivity activity;
  // If it is a site: the ticks of one builder's work that it has had.
  uint32_t progress;
} MargraveBuilding;

// What a field is computed from.
typedef struct MargraveFieldInputs {
  // The tiles at distance 0.
  const struct MargravePos *sources;
  // How many sources.
  size_t source_count;
  // Null, or a byte for each tile: not zero where it cannot be entered.
  const uint8_t *obstacles;
  // Null, or a factor for each tile on the cost of entering it; 0 bars it.
  const uint16_t *terrain;
  // The length of `obstacles` and of `terrain`, where given.
  size_t tile_count;
  // Unless zero, tiles further away than this are unreachable.
  uint32_t limit;
  // The cost of a step across an edge. Zero means 1.
  uint16_t straight_cost;
  // The cost of a step across a corner. Zero means the same as across an edge.
  uint16_t diagonal_cost;
  // A `MargraveCorners`.
  uint8_t corners;
  // The side of the unit that walks, in tiles. It is at a source where it covers it. Zero means 1.
  uint8_t unit_size;
  // Zero.
  uint8_t spare[6];
} MargraveFieldInputs;

// Where the units of a field walk to, or from.
typedef struct MargraveWalk {
  // The sources, which may be barred, as buildings are.
  const struct MargravePos *sources;
  // Null, or a starting value for each source: the lower, the stronger its pull.
  const int32_t *starts;
  // How many sources.
  size_t source_count;
  // Unless zero, tiles whose distance is above this are unreachable.
  uint32_t limit;
  // Zero for units that walk to the sources, and not zero for units that set out from them.
  uint8_t away;
  // Zero.
  uint8_t spare[3];
} MargraveWalk;

// A change to a field's inputs.
typedef struct MargraveEdit {
  // The source, or the top left tile of a rectangle, which may cross a seam.
  struct MargravePos pos;
  // The rectangle's columns. Zero means 1.
  uint32_t width;
  // The rectangle's rows. Zero means 1.
  uint32_t height;
  // The new terrain factor.
  uint16_t terrain;
  // A `MargraveChange`.
  uint8_t change;
  // Zero.
  uint8_t spare[1];
} MargraveEdit;

// Where a unit looks from, how far and which way.
typedef struct MargraveEye {
  // Its tile.
  struct MargravePos pos;
  // How far it sees, from centre to centre. With zero it sees only its own tile.
  uint32_t radius;
  // The middle of its cone, in degrees clockwise from the right.
  int32_t facing;
  // The width of its cone, in degrees. Zero means all round.
  uint32_t cone;
  // Not zero to count the radius in steps, and not in a straight line.
  uint8_t in_steps;
  // Zero.
  uint8_t spare[3];
} MargraveEye;

// What stands in the way of sight. All zeroes is a map on which all is in plain view.
typedef struct MargraveSight {
  // Null, or a byte for each tile: not zero where it hides what is behind it.
  const uint8_t *opaque;
  // Null, or the height of each tile. One that rises above a line hides it.
  const int32_t *heights;
  // Null, or the density of each tile's smoke or woods.
  const uint8_t *cover;
  // The length of those three, where given.
  size_t tile_count;
  // Null, or not zero if a thin wall stands between two tiles that share an edge. The rules for
  // `toll` in `MargraveMovement` hold for it.
  uint8_t (*hides)(void *context, struct MargravePos one, struct MargravePos other);
  // What `hides` is given.
  void *context;
  // How far above `heights` a line begins and ends.
  uint32_t eye_level;
  // The most `cover` that may lie between the ends of a line.
  uint32_t most_cover;
  // A `MargraveGaps`.
  uint8_t gaps;
  // Zero.
  uint8_t spare[7];
} MargraveSight;

// A tile whose state has changed. This struct keeps its size.
typedef struct MargraveFogChange {
  // The tile.
  struct MargravePos pos;
  // Its `MargraveSeen` now.
  uint8_t seen;
  // 1 if it had never been seen.
  uint8_t revealed;
  // Zero.
  uint8_t spare[2];
} MargraveFogChange;

// The influence of one unit or building. By default its range counts steps and passes through walls.
typedef struct MargraveStamp {
  // Null, or a movement by whose cheapest walk distance is measured, on the map as it is now.
  const struct MargraveMovement *walking;
  // The `sizeof` that movement.
  size_t walking_size;
  // Where it stands.
  struct MargravePos pos;
  // How far it reaches, that distance included.
  uint32_t range;
  // Its value at `pos`.
  uint32_t strength;
  // A `MargraveFalloff`.
  uint8_t falloff;
  // Not zero to measure in a straight line, which gives a disc. `walking` is then null.
  uint8_t straight;
  // Zero.
  uint8_t spare[6];
  // Null, or what hides tiles from the stamp, on the map as it is now. `walking` is then null.
  const struct MargraveSight *sight;
  // The `sizeof` that.
  size_t sight_size;
} MargraveStamp;

// How far a planner has got.
typedef struct MargravePlanning {
  // The ticks at which the units arrive for the last time, added up.
  uint64_t sum_of_costs;
  // The steps that they would take if each were alone; zero until that is known.
  uint64_t lower_bound;
  // The tick at which all have arrived.
  uint32_t makespan;
  // 1 if there is a plan. Until then `sum_of_costs` and `makespan` are zero.
  uint8_t is_solved;
  // 1 if more work is of no use: no unit is delayed, or there can be no plan.
  uint8_t is_done;
  // Zero.
  uint8_t spare[2];
} MargravePlanning;

// A kind of resource: something that lies on tiles, blocks them, and is harvested.
typedef struct MargraveResourceKind {
  // What profiles call it.
  const char *name;
  // A `MargraveResourceRole`.
  uint8_t role;
  // A `MargraveGrowth`.
  uint8_t growth;
  // Zero.
  uint8_t spare[6];
  // What one load adds to the treasury; 0 if that is not known.
  uint32_t load;
  // How long it takes to gather one; 0 if that is not known.
  uint32_t gather_ticks;
} MargraveResourceKind;

// What a unit's blows take more from one kind. This struct keeps its size.
typedef struct MargraveBonus {
  // The hit points that are added to each blow.
  uint32_t damage;
  // A kind of unit or building in the catalogue.
  uint8_t kind;
  // Not zero if it is one of building.
  uint8_t is_building;
  // Zero.
  uint8_t spare[2];
} MargraveBonus;

// A kind of unit.
typedef struct MargraveUnitKind {
  // What reports call it.
  const char *name;
  // A `MargraveUnitRole`.
  uint8_t role;
  // How far its weapon carries, in steps on the grid; 0 counts as 1, which is hand to hand.
  uint8_t reach;
  // Not zero if `reach` is in columns and rows as the crow flies.
  uint8_t reach_is_round;
  // Zero.
  uint8_t spare[5];
  // The kinds of building of which one each must stand before it is trained.
  const uint8_t *prerequisites;
  // How many those are.
  size_t prerequisite_count;
  // What it takes from the treasury, by resource.
  uint16_t price[MARGRAVE_MAX_RESOURCES];
  // How much of the population limit it takes.
  uint32_t population;
  // Its hit points when whole; 0 if that is not known.
  uint32_t hp;
  // The hit points that its blow takes, or their mean; 0 if it has no weapon.
  uint32_t damage;
  // How long a blow takes.
  uint32_t attack_ticks;
  // How long a step takes; 0 counts as 1.
  uint32_t step_ticks;
  // How long its training takes.
  uint32_t train_ticks;
  // Added to `price`, for amounts above 65,535.
  uint32_t wide_price[MARGRAVE_MAX_RESOURCES];
  // The kinds from which its blows take more.
  const struct MargraveBonus *bonuses;
  // How many those are.
  size_t bonus_count;
  // What is taken off each blow at it, which still takes at least 1.
  uint32_t armour;
  // The research that must be done before it is trained, plus one; zero for none.
  uint16_t after_plus_one;
  // The `MargraveTargets` of its weapon.
  uint8_t targets;
  // Not zero if it flies over walls, water, deposits and buildings.
  uint8_t flies;
} MargraveUnitKind;

// How a building shoots; all zeroes if it does not. This struct keeps its size.
typedef struct MargraveWeapon {
  // The hit points that a blow takes, or their mean.
  uint32_t damage;
  // How long a blow takes.
  uint32_t ticks;
  // How far it carries, in steps on the grid; 0 counts as 1.
  uint8_t reach;
  // Not zero if `reach` is in columns and rows as the crow flies.
  uint8_t reach_is_round;
  // A `MargraveTargets`.
  uint8_t targets;
  // Zero.
  uint8_t spare[5];
} MargraveWeapon;

// A kind of building or flag.
typedef struct MargraveBuildingKind {
  // What profiles call it.
  const char *name;
  // A `MargraveBuildingRole`.
  uint8_t role;
  // Zero.
  uint8_t spare[3];
  // How much it raises the population limit.
  uint32_t houses;
  // The kinds of building of which one each must stand before it is begun.
  const uint8_t *prerequisites;
  // How many those are.
  size_t prerequisite_count;
  // The kinds of unit that it trains to order.
  const uint8_t *trains;
  // How many those are.
  size_t train_count;
  // The kinds of resource that workers may bring to it for the treasury.
  const uint8_t *accepts;
  // How many those are.
  size_t accept_count;
  // What it takes from the treasury when it is begun, by resource.
  uint16_t price[MARGRAVE_MAX_RESOURCES];
  // Added to `price`, for amounts above 65,535.
  uint32_t wide_price[MARGRAVE_MAX_RESOURCES];
  // What it can research.
  const uint8_t *researches;
  // How many those are.
  size_t research_count;
  // How long one builder takes; 0 if that is not known.
  uint32_t build_ticks;
  // What is taken off each blow at it, which still takes at least 1.
  uint32_t armour;
  // How it shoots once it is finished. The reach counts from its nearest tile.
  struct MargraveWeapon weapon;
} MargraveBuildingKind;

// A building at one of its levels.
typedef struct MargraveLevel {
  // The width of its footprint: 1 to 64 tiles. It grows around its centre.
  uint32_t side;
  // Its hit points when whole.
  uint32_t hp;
  // The loads that its site needs, by resource.
  uint16_t cost[MARGRAVE_MAX_RESOURCES];
  // The most that it stores when finished, by resource.
  uint16_t capacity[MARGRAVE_MAX_RESOURCES];
  // How many units it can feed, heal or train at once.
  uint8_t places;
  // How far it shoots from its edge, in tiles.
  uint8_t range;
  // The rows of its footprint, up to 64; 0 if that is square.
  uint8_t height;
  // Zero.
  uint8_t spare[1];
} MargraveLevel;

// What a unit or building that is not busy should begin now.
typedef struct MargraveCommand {
  // The host's number for the unit or building.
  uint32_t id;
  // The tile that the deed names.
  struct MargravePos pos;
  // A `MargraveDeed`.
  uint8_t deed;
  // The kind to build or train, or the research.
  uint8_t kind;
  // Not zero if `id` is a building's.
  uint8_t is_building;
  // Zero.
  uint8_t spare[1];
} MargraveCommand;

// What the bot asks of the game. The host may carry it out late or never. Unused fields are zero.
typedef struct MargraveOrder {
  // Tiles, which last until the bot's next order.
  const struct MargravePos *tiles;
  // How many tiles.
  size_t tile_count;
  // A site's top left tile, or a flag's centre.
  struct MargravePos pos;
  // The host's number for the building, site or flag; or a team.
  uint32_t id;
  // A `MargraveAction`.
  uint8_t action;
  // A kind of building or flag in the catalogue; to train, a kind of unit; or the research.
  uint8_t kind;
  // Units to ask for now.
  uint8_t staff;
  // Units to ask for once the site is finished.
  uint8_t staff_after;
  // A flag's reach in tiles.
  uint8_t radius;
  // The least level of a flag's units.
  uint8_t min_level;
  // After others (-1), before others (1) or neither.
  int8_t precedence;
  // The weight of each `MargraveUnitRole`. All zero stops breeding.
  uint8_t ratios[3];
  // A `MargraveArea`.
  uint8_t area;
  // Zero.
  uint8_t spare[1];
} MargraveOrder;

// What a new bot is told.
typedef struct MargraveBotSetup {
  // The seed of its own random numbers.
  uint64_t seed;
  // The shape of the map.
  struct MargraveGrid grid;
  // Where its team begins.
  struct MargravePos start;
  // The host's number for its team.
  uint8_t team;
  // Zero.
  uint8_t spare[7];
} MargraveBotSetup;

// What the bot is about to read. The host may leave the rest stale.
typedef struct MargraveNeeds {
  // The first row of the map that it needs.
  uint32_t first_row;
  // How many rows it needs; often none. They never run past the last row.
  uint32_t row_count;
  // Not zero if it needs own and foreign buildings and units, the enemies, and any treasury and
  // deposits.
  uint8_t pieces;
  // Zero.
  uint8_t spare[3];
} MargraveNeeds;

// What the team knows of one tile.
typedef struct MargraveTile {
  // A `MargraveTerrain`.
  uint8_t terrain;
  // The kind of resource on it plus one; zero for none.
  uint8_t resource_plus_one;
  // The sum of the team's own `MargraveArea`s on it.
  uint8_t areas;
  // Zero.
  uint8_t spare[1];
} MargraveTile;

// One of the team's own units.
typedef struct MargraveUnit {
  // Where it is.
  struct MargravePos pos;
  // Hit points left.
  uint32_t hp;
  // Unless it is idle: the id of the building or flag of its job.
  uint32_t building;
  // Its kind in the catalogue.
  uint8_t kind;
  // A `MargraveCondition`.
  uint8_t condition;
  // A `MargraveJob`.
  uint8_t job;
  // Not zero if an enemy struck it in the last few seconds.
  uint8_t under_attack;
  // Its level in speed on land.
  uint8_t walk;
  // Its level in swimming; at 0 it cannot.
  uint8_t swim;
  // The highest level of building that it can serve.
  uint8_t work;
  // Its level in fighting.
  uint8_t fight;
  // The host's number for it. Only `margrave_bot_play` needs them to differ.
  uint32_t id;
  // What it is in the middle of.
  struct MargraveActivity activity;
  // The kind of resource that it carries plus one; zero for none.
  uint8_t cargo_plus_one;
  // Zero.
  uint8_t spare[3];
} MargraveUnit;

// Another team's building that the team has seen and that still stands.
typedef struct MargraveForeignBuilding {
  // The host's number for it.
  uint32_t id;
  // Its top left tile.
  struct MargravePos pos;
  // If it is in sight: its hit points.
  uint32_t hp;
  // Its owner.
  uint8_t team;
  // Its kind in the catalogue.
  uint8_t kind;
  // Its level; for a site, the level that it becomes.
  uint8_t level;
  // A `MargravePhase`.
  uint8_t phase;
  // Not zero if it is in sight now.
  uint8_t in_sight;
  // Zero.
  uint8_t spare[3];
  // What it is in the middle of, if the game shows that.
  struct MargraveActivity activity;
} MargraveForeignBuilding;

// Another team's unit that is in sight now.
typedef struct MargraveForeignUnit {
  // Where it is.
  struct MargravePos pos;
  // Its owner.
  uint8_t team;
  // Its kind in the catalogue.
  uint8_t kind;
  // Zero.
  uint8_t spare[2];
  // The host's number for it.
  uint32_t id;
  // Its hit points; 0 if the game does not show them.
  uint32_t hp;
  // What it is in the middle of, if the game shows that.
  struct MargraveActivity activity;
} MargraveForeignUnit;

// Something that a building works out once, for the whole team: better arms, a new kind of unit, or
// its own upgrade.
typedef struct MargraveResearch {
  // What reports call it.
  const char *name;
  // The kinds of building of which one each must stand before it is begun.
  const uint8_t *prerequisites;
  // How many those are.
  size_t prerequisite_count;
  // The kinds of unit that get its `damage`, `armour` and `hp`.
  const uint8_t *units;
  // How many those are.
  size_t unit_count;
  // The kinds of building that get them.
  const uint8_t *buildings;
  // How many those are.
  size_t building_count;
  // What it takes from the treasury, by resource.
  uint32_t price[MARGRAVE_MAX_RESOURCES];
  // How long it keeps the building busy.
  uint32_t ticks;
  // What it adds to each blow.
  uint32_t damage;
  // What it adds to the armour.
  uint32_t armour;
  // What it adds to the hit points.
  uint32_t hp;
  // The research that must be done before it, plus one; zero for none.
  uint16_t after_plus_one;
  // For an upgrade, the kind that the building turns into, plus one; else zero. That kind is never
  // built, and counts as the former one wherever that is required.
  uint16_t becomes_plus_one;
  // Zero.
  uint8_t spare[4];
} MargraveResearch;

// A piece of research that a team has finished.
typedef struct MargraveResearched {
  // The host's number for the team.
  uint8_t team;
  // Its number in the catalogue.
  uint8_t research;
  // Zero.
  uint8_t spare[2];
} MargraveResearched;

// The rules of a game that belong to no one kind. A new catalogue has them all at zero.
typedef struct MargraveRules {
  // The population limit that no houses raise.
  uint32_t most_population;
  // The share of a building's price that the repair of all its hit points costs, in percent.
  uint32_t repair_percent;
  // Not zero if `most_population` holds.
  uint8_t has_most_population;
  // Not zero if workers can repair buildings.
  uint8_t has_repair;
  // A `MargraveBlows`.
  uint8_t blows;
  // A `MargraveBuilders`.
  uint8_t builders;
} MargraveRules;

// What the team can afford.
typedef struct MargraveTreasury {
  // What it can spend now, by resource: all that it has, less the price of whatever it has begun.
  uint16_t funds[MARGRAVE_MAX_RESOURCES];
  // The most population that it may have now, units in training included.
  uint32_t population_limit;
  // Not zero if `population_limit` holds.
  uint8_t has_population_limit;
  // Zero.
  uint8_t spare[3];
  // Added to `funds`, for amounts above 65,535.
  uint32_t wide_funds[MARGRAVE_MAX_RESOURCES];
} MargraveTreasury;

// A tree, heap or mine, which blocks its tiles until it has been carried away.
typedef struct MargraveDeposit {
  // Its top left tile.
  struct MargravePos pos;
  // How much is left.
  uint32_t amount;
  // Its kind of resource in the catalogue.
  uint8_t resource;
  // Zero.
  uint8_t spare[3];
  // The columns that it covers; 0 counts as 1.
  uint8_t width;
  // The rows that it covers; 0 counts as 1.
  uint8_t height;
  // How many workers can gather from it at once.
  uint8_t room;
  // Not zero if `room` holds. Otherwise all can that fit round it.
  uint8_t has_room;
} MargraveDeposit;

// When a unit that moves by turns gets to a tile. This struct keeps its size.
typedef struct MargraveStage {
  // The turn, of which the present one is 1. Zero if the trip is not by turns.
  uint32_t turn;
  // The points that it has left there.
  uint32_t left;
} MargraveStage;

// Where a unit stands, where it wants to go, and where the route is to be written.
typedef struct MargraveTrip {
  // The route leads to whichever of these is cheapest to reach.
  const struct MargravePos *goals;
  // How many goals.
  size_t goal_count;
  // Takes the route's tiles, from the start on, as far as it has room.
  struct MargravePos *tiles;
  // The room in `tiles`. 2 is enough for the next step, and 0 for the cost.
  size_t tile_capacity;
  // Where the unit stands.
  struct MargravePos start;
  // Unless zero, dearer routes are ruled out, which also bounds the search. Zero by turns.
  uint32_t budget;
  // Not zero to go as near as can be where no goal can be reached.
  uint8_t or_nearest;
  // By turns: not zero if any point that is left buys a step, and zero if it is paid for in full.
  uint8_t pay_what_is_left;
  // Unless zero, a promise that no open tile costs less, which speeds up `margrave_route_find`.
  uint16_t cheapest_tile;
  // Tiles that are obstacles for this trip alone, such as those of other units.
  const struct MargravePos *blocked;
  // How many of them.
  size_t blocked_count;
  // By turns: takes the stage of each of the route's tiles, as far as it has room.
  struct MargraveStage *stages;
  // The room in `stages`.
  size_t stage_capacity;
  // By turns: null, or not zero for a step that takes all points that are left, as for embarking
  // or a zone of control. It is bound as a movement's `toll` is.
  uint8_t (*ends_turn)(void *context, struct MargravePos from, struct MargravePos to);
  // By turns: null, or not zero for a tile that may be passed but not stopped on. It is bound alike.
  uint8_t (*no_stopping)(void *context, struct MargravePos at);
  // What those two are given.
  void *context;
  // What each change of direction adds to a step.
  uint32_t bend_cost;
  // Unless zero, the unit moves by turns of so many points, and the route takes the fewest.
  uint32_t turn_points;
  // By turns: the points that it has already spent in the present one.
  uint32_t spent_points;
  // By turns: unless zero, routes that take more turns are ruled out.
  uint32_t most_turns;
} MargraveTrip;

// A tile that is in reach. This struct keeps its size.
typedef struct MargravePlace {
  // Where it is.
  struct MargravePos pos;
  // What the way there costs.
  uint32_t cost;
  // When the unit gets there, by turns.
  struct MargraveStage stage;
} MargravePlace;

// What a search found. All zeroes if there is no way.
typedef struct MargraveRoute {
  // The tiles of the whole route, both ends included, even if the trip had room for fewer.
  size_t tile_count;
  // The last of them.
  struct MargravePos end;
  // The sum of the steps.
  uint32_t cost;
  // 1 if it reaches a goal, and 0 if it only comes near.
  uint8_t arrives;
  // Zero.
  uint8_t spare[3];
  // The stage of the last tile.
  struct MargraveStage end_stage;
} MargraveRoute;

// How finely a map is divided.
typedef struct MargraveDetail {
  // A gap is a pass only if its width is under this percentage of the breadth of the ground on
  // either side. Lower values give fewer regions. Zero means 70.
  uint32_t narrowing;
  // A region of fewer tiles is merged with one that can be walked to.
  uint32_t fewest_tiles;
} MargraveDetail;

// A stretch of ground within which a unit can walk from any tile to any other.
typedef struct MargraveRegion {
  // One of its tiles that is furthest from any wall.
  struct MargravePos centre;
  // How many tiles it has.
  uint32_t tile_count;
} MargraveRegion;

// A way from one region into another: a door, a ford, a ledge or a link.
typedef struct MargravePass {
  // The tile in its middle; of a link, one of its ends.
  struct MargravePos at;
  // The units that can cross abreast.
  uint32_t width;
  // The two regions. The lower comes first, unless the pass is one-way.
  uint32_t between[2];
  // 1 if it leads only from the first region to the second.
  uint8_t one_way;
  // Zero.
  uint8_t spare[3];
} MargravePass;

// How a network is planned, and how often.
typedef struct MargraveRoadPolicy {
  // As in `MargraveRoadInputs`.
  uint32_t max_detour;
  // An outdated plan serves until it is this many turns old. 0 means 1.
  uint32_t replan_every;
  // A `MargraveMethod`.
  uint8_t method;
  // A `MargraveObjective`.
  uint8_t objective;
  // A `MargraveBudgetUnit`.
  uint8_t budget_unit;
  // Zero.
  uint8_t spare[1];
  // For the whole game: what is built of a plan is spent.
  uint32_t budget;
  // As in `MargraveRoadInputs`.
  uint32_t bend_price;
} MargraveRoadPolicy;

// A harbour, an airport or a ferry's landing. This struct keeps its size.
typedef struct MargraveRoadLinkEnd {
  // Its tile, which needs a road unless it is a city.
  struct MargravePos pos;
  // Any number. All ends with the same one are joined to each other without a road.
  uint32_t link;
} MargraveRoadLinkEnd;

// What it is worth to join a place. This struct keeps its size.
typedef struct MargraveRoadWorth {
  // A city, or else a resource that needs its own road.
  struct MargravePos pos;
  // In what the objective counts.
  uint32_t worth;
} MargraveRoadWorth;

// A map and the places to join, as they are in one turn.
typedef struct MargraveRoadSurvey {
  // For each tile: the turns that a road takes, `MARGRAVE_ROAD_BUILT` or `MARGRAVE_ROAD_BLOCKED`.
  const uint16_t *build_times;
  // The length of `build_times`: at most 2,048 squared.
  size_t tile_count;
  // The cities, whose tiles count as built.
  const struct MargravePos *cities;
  // How many cities: with the marks, at most 65,536.
  size_t city_count;
  // Further tiles to join, such as mines, which need their own road.
  const struct MargravePos *marks;
  // How many marks.
  size_t mark_count;
  // Tiles that workers have begun on, kept unless another route is strictly better.
  const struct MargravePos *under_way;
  // How many tiles are under way.
  size_t under_way_count;
  // Roads that others have promised to build. They are used for free, and are not among the new tiles.
  const struct MargravePos *promised;
  // How many promised tiles.
  size_t promised_count;
  // The ends of links that are not tiles.
  const struct MargraveRoadLinkEnd *link_ends;
  // How many ends.
  size_t link_end_count;
  // As in `MargraveRoadInputs`.
  const struct MargraveRoadWorth *worths;
  // How many worths.
  size_t worth_count;
} MargraveRoadSurvey;

// A place that roads could join, and that a plan leaves out. This struct keeps its size.
typedef struct MargraveRoadLeftOut {
  // Its tile.
  struct MargravePos pos;
  // A `MargraveLeftOut`.
  uint32_t reason;
} MargraveRoadLeftOut;

// What a plan asks for. Its arrays last as long as the plan.
typedef struct MargraveRoadSummary {
  // The turns that one worker needs for all new tiles, not counting travel.
  uint64_t build_time;
  // The tiles to build on, in build order.
  const struct MargravePos *new_tiles;
  // How many new tiles.
  size_t new_tile_count;
  // For each city, the number of its network, from 0.
  const uint32_t *city_networks;
  // The number of separate networks once all is built.
  size_t network_count;
  // The places that are left out for their worth or the budget.
  const struct MargraveRoadLeftOut *left_out;
  // How many are left out.
  size_t left_out_count;
} MargraveRoadSummary;

// A map, the places to join, and how to choose.
typedef struct MargraveRoadInputs {
  // For each tile: the turns that a road takes, `MARGRAVE_ROAD_BUILT` or `MARGRAVE_ROAD_BLOCKED`.
  const uint16_t *build_times;
  // The length of `build_times`: at most 2,048 squared.
  size_t tile_count;
  // The cities, whose tiles count as built.
  const struct MargravePos *cities;
  // How many cities: with the marks, at most 65,536.
  size_t city_count;
  // Further tiles to join, such as mines, which need their own road.
  const struct MargravePos *marks;
  // How many marks.
  size_t mark_count;
  // An earlier plan's new tiles, kept unless another route is strictly better.
  const struct MargravePos *previous;
  // How many earlier tiles.
  size_t previous_count;
  // Unless zero, shortcuts are added until no trip between cities takes more than this percentage
  // (100 or more) of the direct one. At most 2,048 cities.
  uint32_t max_detour;
  // A `MargraveMethod`.
  uint8_t method;
  // A `MargraveObjective`.
  uint8_t objective;
  // A `MargraveBudgetUnit`.
  uint8_t budget_unit;
  // Zero.
  uint8_t spare[1];
  // The places that are joined only if it pays. Those that are not listed always are.
  const struct MargraveRoadWorth *worths;
  // How many worths.
  size_t worth_count;
  // The most that the plan may ask for.
  uint32_t budget;
  // What a bend costs, in percent of a tile, or of a turn if those are the objective.
  uint32_t bend_price;
} MargraveRoadInputs;

// A score for each tile, and how much it counts. This struct keeps its size.
typedef struct MargraveScores {
  // `tile_count` values, as from `margrave_field_distances` or `margrave_influence_values`.
  // `MARGRAVE_UNREACHABLE` rules a tile out as a corner.
  const uint32_t *values;
  // Above zero to seek low values, and below to seek high ones.
  int32_t weight;
  // Zero.
  uint8_t spare[4];
} MargraveScores;

// A building to find a site for.
typedef struct MargravePlacement {
  // Null, or a byte for each tile: not zero where nothing can be built.
  const uint8_t *unusable;
  // The length of `unusable` and of each layer, where given.
  size_t tile_count;
  // The site with the lowest weighted sum of these over its four corner tiles is the best.
  const struct MargraveScores *layers;
  // How many layers.
  size_t layer_count;
  // Null, or a movement for which the building must not cut the map, as in `margrave_would_cut`.
  const struct MargraveMovement *keep_open;
  // The `sizeof` that movement.
  size_t keep_open_size;
  // The building's columns, at least 1.
  uint32_t width;
  // Its rows. Zero means as many as columns.
  uint32_t height;
} MargravePlacement;

// Where a building is to stand.
typedef struct MargraveSite {
  // Its score; the lower, the better.
  int64_t score;
  // Its top left tile.
  struct MargravePos origin;
  // 1, or 0 if there is no site.
  uint8_t is_found;
  // Zero.
  uint8_t spare[7];
} MargraveSite;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reads the whole map, for units of kind 0. Units are no part of it. `rules` is optional.
MargraveStatus margrave_crowd_new(struct MargraveGrid grid,
                                  const struct MargraveMovement *movement,
                                  size_t movement_size,
                                  const struct MargraveCrowdRules *rules,
                                  size_t rules_size,
                                  struct MargraveCrowd **crowd);

// Adds another way to move on the same map, for boats or larger units, and gives its number.
MargraveStatus margrave_crowd_add_kind(struct MargraveCrowd *crowd,
                                       const struct MargraveMovement *movement,
                                       size_t movement_size,
                                       uint32_t *kind);

// Follows an edit. `movements` has `count` records, one for each kind in order, which describe the map
// as it is now. `area` covers every tile that has changed. Links are compared wherever they are.
MargraveStatus margrave_crowd_update(struct MargraveCrowd *crowd,
                                     struct MargraveRect area,
                                     const struct MargraveMovement *movements,
                                     size_t count,
                                     size_t movement_size);

// Writes a step for each unit of `view` to `steps`, such that no two collide or swap. A unit that
// is left out of a tick is forgotten. Two units on one tile or with one id are a failure.
MargraveStatus margrave_crowd_tick(struct MargraveCrowd *crowd,
                                   const struct MargraveCrowdView *view,
                                   size_t view_size,
                                   struct MargraveStep *steps);

// Who goes where. For each unit of `view` it writes to `goals` the `goal` to give it, or 0. As many
// get one as the goals have room for, and their walks cost the least in all. The goal that a unit
// has counts as two steps nearer. It takes a field for each unit or goal, whichever are fewer.
MargraveStatus margrave_crowd_assign(const struct MargraveCrowd *crowd,
                                     const struct MargraveCrowdView *view,
                                     size_t view_size,
                                     uint32_t *goals);

// Gives bytes that hold the crowd, with its map. They last until its next save.
MargraveStatus margrave_crowd_save(struct MargraveCrowd *crowd,
                                   const uint8_t **bytes,
                                   size_t *count);

// Makes a crowd that goes on exactly as the saved one would have.
MargraveStatus margrave_crowd_restore(const uint8_t *bytes,
                                      size_t count,
                                      struct MargraveCrowd **crowd);

// Frees a crowd, unless it is null.
void margrave_crowd_free(struct MargraveCrowd *crowd);

// Makes the catalogue of Globulation 2, whose kinds have the engine's own short numbers.
MargraveStatus margrave_glob2_catalogue(struct MargraveCatalogue **catalogue);

// Turns the bot's latest order into a message for the engine's `Order::getOrder`, or refuses it if it
// would abort the game or is not open to a human player. The bytes last until the next such call.
//
// The bot's view may be stale, so `target` is what the team has in the order's slot (`id` modulo
// 1,024) at this moment, or null if that is empty. Orders without an `id` ignore it.
MargraveStatus margrave_glob2_encode_order(struct MargraveBot *bot,
                                           const struct MargraveBuilding *target,
                                           size_t target_size,
                                           const uint8_t **bytes,
                                           size_t *count);

// Makes a field without sources or obstacles.
MargraveStatus margrave_field_new(struct MargraveGrid grid, struct MargraveField **field);

// Replaces all inputs. The field is repaired if few tiles differ from the last ones, and computed
// afresh if not. It is an error if a distance overflows 32 bits.
MargraveStatus margrave_field_update(struct MargraveField *field,
                                     const struct MargraveFieldInputs *inputs,
                                     size_t inputs_size);

// As `margrave_field_update`, but for any movement: each tile gets what the cheapest walk between it
// and a source costs, just as a route would.
MargraveStatus margrave_field_walk(struct MargraveField *field,
                                   const struct MargraveMovement *movement,
                                   size_t movement_size,
                                   const struct MargraveWalk *walk,
                                   size_t walk_size);

// Computes the field afresh from other sources, on the map and with the limit that it has. `starts` is
// null, or has a starting value for each source: the lower, the stronger its pull.
MargraveStatus margrave_field_recompute(struct MargraveField *field,
                                        const struct MargravePos *sources,
                                        const int32_t *starts,
                                        size_t count);

// Makes `field` a flee map, on the map that it has: each tile that `threat` reaches starts at minus
// `percent` percent of its distance. Above 100, paths pass a threat to reach open country, in place of
// backing into a corner; 120 is usual. `threat` may be `field` itself.
MargraveStatus margrave_field_flee(struct MargraveField *field,
                                   const struct MargraveField *threat,
                                   uint32_t percent);

// Applies edits in order and mends the field, in time for the tiles whose distance changes.
MargraveStatus margrave_field_repair(struct MargraveField *field,
                                     const struct MargraveEdit *edits,
                                     size_t count,
                                     size_t edit_size);

// Gives the distance at `pos`, wrapped, or `MARGRAVE_UNREACHABLE`. If a source starts below 0, all
// distances are raised so that the lowest is 0.
MargraveStatus margrave_field_distance(const struct MargraveField *field,
                                       struct MargravePos pos,
                                       uint32_t *distance);

// As `margrave_field_distance`, but not raised, and `MARGRAVE_NO_VALUE` where there is none.
MargraveStatus margrave_field_value(const struct MargraveField *field,
                                    struct MargravePos pos,
                                    int64_t *value);

// Copies every tile's distance, row by row. `count` is the number of tiles.
MargraveStatus margrave_field_distances(const struct MargraveField *field,
                                        uint32_t *distances,
                                        size_t count);

// Gives the first `most` tiles of a cheapest path from `start` to a source, both included, or none if
// there is no path. Pass 2 for the next step and `SIZE_MAX` for all. They last until the field's next
// path.
MargraveStatus margrave_field_path(struct MargraveField *field,
                                   struct MargravePos start,
                                   size_t most,
                                   const struct MargravePos **tiles,
                                   size_t *count);

// Frees a field, unless it is null.
void margrave_field_free(struct MargraveField *field);

// Makes a fog in which nothing has been seen.
MargraveStatus margrave_fog_new(struct MargraveGrid grid, struct MargraveFog **fog);

// Has the watcher `id`, a number of your choice, look with `eye`, in place of what it saw.
MargraveStatus margrave_fog_watch(struct MargraveFog *fog,
                                  uint64_t id,
                                  const struct MargraveEye *eye,
                                  size_t eye_size,
                                  const struct MargraveSight *sight,
                                  size_t sight_size);

// Takes the watcher `id` away, if there is one.
MargraveStatus margrave_fog_remove(struct MargraveFog *fog, uint64_t id);

// Follows an edit. `sight` is the map as it is now, and `area` covers every tile that has changed and
// an end of every edge that has.
MargraveStatus margrave_fog_update(struct MargraveFog *fog,
                                   struct MargraveRect area,
                                   const struct MargraveSight *sight,
                                   size_t sight_size);

// Makes `tiles` explored without anyone seeing them, as when maps are traded.
MargraveStatus margrave_fog_reveal(struct MargraveFog *fog,
                                   const struct MargravePos *tiles,
                                   size_t count);

// Gives the `MargraveSeen` of one tile.
MargraveStatus margrave_fog_seen(const struct MargraveFog *fog,
                                 struct MargravePos pos,
                                 uint8_t *seen);

// Writes the `MargraveSeen` of every tile, row by row. `count` is the number of tiles.
MargraveStatus margrave_fog_states(const struct MargraveFog *fog, uint8_t *states, size_t count);

// Gives the tiles whose state is other than at the last such call, row by row. They last until the next.
MargraveStatus margrave_fog_take_changes(struct MargraveFog *fog,
                                         const struct MargraveFogChange **changes,
                                         size_t *count);

// Gives the tile that has never been seen and is the cheapest to walk to over explored ground. `found`
// gets 0 once there is none in reach, and `tile` then gets `from`.
MargraveStatus margrave_fog_next_to_explore(struct MargraveFog *fog,
                                            struct MargravePos from,
                                            const struct MargraveMovement *movement,
                                            size_t movement_size,
                                            struct MargravePos *tile,
                                            uint8_t *found);

// Gives bytes that hold the fog with all its watchers. They last until the fog's next save.
MargraveStatus margrave_fog_save(struct MargraveFog *fog, const uint8_t **bytes, size_t *count);

// Makes a fog that goes on exactly as the saved one would have.
MargraveStatus margrave_fog_restore(const uint8_t *bytes, size_t count, struct MargraveFog **fog);

// Frees a fog, unless it is null.
void margrave_fog_free(struct MargraveFog *fog);

// Makes an influence map without stamps.
MargraveStatus margrave_influence_new(struct MargraveGrid grid,
                                      struct MargraveInfluence **influence);

// Makes an influence map that holds the weighted sum of `count` others, or 0 where that is negative.
// The enemy's map with weight 1 and yours with -1 give the threat that your units do not answer.
MargraveStatus margrave_influence_combine(struct MargraveGrid grid,
                                          const struct MargraveInfluence *const *maps,
                                          const int32_t *weights,
                                          size_t count,
                                          struct MargraveInfluence **influence);

// Puts a stamp on the map, in time for the tiles that it covers, and gives an id for it, which may be
// 0, and which other maps refuse. The strengths of a map's stamps add up to less than `UINT32_MAX`.
MargraveStatus margrave_influence_add(struct MargraveInfluence *influence,
                                      const struct MargraveStamp *stamp,
                                      size_t stamp_size,
                                      uint64_t *id);

// Moves the stamp `id`, or changes it in any other way, to be `stamp`.
MargraveStatus margrave_influence_update(struct MargraveInfluence *influence,
                                         uint64_t id,
                                         const struct MargraveStamp *stamp,
                                         size_t stamp_size);

// Takes the stamp `id` off the map.
MargraveStatus margrave_influence_remove(struct MargraveInfluence *influence, uint64_t id);

// Gives the influence on every tile, row by row, without a copy. It lasts until the next call that
// takes this handle without `const`.
MargraveStatus margrave_influence_values(const struct MargraveInfluence *influence,
                                         const uint32_t **values,
                                         size_t *count);

// Writes a `terrain` that makes routes shun this influence: 1, and 1 more for each `per` of influence,
// up to 65,535. `count` is the number of tiles.
MargraveStatus margrave_influence_costs(const struct MargraveInfluence *influence,
                                        uint32_t per,
                                        uint16_t *costs,
                                        size_t count);

// Writes 1 for each tile where this side's lead ends, and 0 for the others: it reaches the tile, and
// `enemy` is just as strong there, or is weaker but leads on a neighbour. `count` is the number of tiles.
MargraveStatus margrave_influence_front_line(const struct MargraveInfluence *influence,
                                             const struct MargraveInfluence *enemy,
                                             uint8_t *front,
                                             size_t count);

// Gives the tile with the least influence that a unit at `from` can walk to for `budget` or less, its
// own included; of equal ones, the cheapest to reach.
MargraveStatus margrave_influence_safest_near(struct MargraveInfluence *influence,
                                              struct MargravePos from,
                                              uint32_t budget,
                                              const struct MargraveMovement *movement,
                                              size_t movement_size,
                                              struct MargravePos *safest);

// Gives bytes that hold the map with all its stamps. They last until the map's next save.
MargraveStatus margrave_influence_save(struct MargraveInfluence *influence,
                                       const uint8_t **bytes,
                                       size_t *count);

// Makes an influence map that goes on exactly as the saved one would have, with the same ids.
MargraveStatus margrave_influence_restore(const uint8_t *bytes,
                                          size_t count,
                                          struct MargraveInfluence **influence);

// Frees an influence map, unless it is null.
void margrave_influence_free(struct MargraveInfluence *influence);

// Reads the whole map.
MargraveStatus margrave_joins_new(struct MargraveGrid grid,
                                  const struct MargraveMovement *movement,
                                  size_t movement_size,
                                  struct MargraveJoins **joins);

// Follows an edit, as `margrave_finder_update` does. For another unit size or corner rule, `area` must
// be the whole map.
MargraveStatus margrave_joins_update(struct MargraveJoins *joins,
                                     struct MargraveRect area,
                                     const struct MargraveMovement *movement,
                                     size_t movement_size);

// Gives 1 if the unit fits at both positions and can get from the first to the second, and else 0.
MargraveStatus margrave_joins_reaches(const struct MargraveJoins *joins,
                                      struct MargravePos from,
                                      struct MargravePos to,
                                      uint8_t *reaches);

// Frees joins, unless they are null.
void margrave_joins_free(struct MargraveJoins *joins);

// Gives 1 if building on `footprint` would leave the unit unable to get from some tile to another that
// it can reach now, and else 0. It reads only as much of your arrays as it must.
MargraveStatus margrave_would_cut(struct MargraveGrid grid,
                                  const struct MargraveMovement *movement,
                                  size_t movement_size,
                                  struct MargraveRect footprint,
                                  uint8_t *cuts);

// Reads the map, and `count` starts and goals of units of one tile. In each tick of a plan every
// unit takes one step or waits. No two share a tile or swap, but one may enter a tile that another
// is leaving. A start or goal that is in a wall, or another unit's too, is a failure.
MargraveStatus margrave_planner_new(struct MargraveGrid grid,
                                    const struct MargraveMovement *movement,
                                    size_t movement_size,
                                    const struct MargravePos *starts,
                                    const struct MargravePos *goals,
                                    size_t count,
                                    struct MargravePlanner **planner);

// Does about `work` units of work, of 100 to 400 ns each. A goal that the map has no way to is a failure.
MargraveStatus margrave_planner_advance(struct MargravePlanner *planner,
                                        uint64_t work,
                                        struct MargravePlanning *planning,
                                        size_t planning_size);

// Lends the position of `unit`, counted from 0, at every tick until it arrives for the last time.
MargraveStatus margrave_planner_path(struct MargravePlanner *planner,
                                     size_t unit,
                                     const struct MargravePos **tiles,
                                     size_t *count);

// Frees a planner, unless it is null.
void margrave_planner_free(struct MargravePlanner *planner);

// Makes an empty catalogue.
MargraveStatus margrave_catalogue_new(struct MargraveCatalogue **catalogue);

// Says that no building or flag of this game may ask for more than `most` units.
MargraveStatus margrave_catalogue_limit_staff(struct MargraveCatalogue *catalogue, uint8_t most);

// Adds a kind of resource: at most `MARGRAVE_MAX_RESOURCES`.
MargraveStatus margrave_catalogue_add_resource(struct MargraveCatalogue *catalogue,
                                               const struct MargraveResourceKind *kind,
                                               size_t kind_size);

// Adds a kind of unit: at most 256.
MargraveStatus margrave_catalogue_add_unit(struct MargraveCatalogue *catalogue,
                                           const struct MargraveUnitKind *kind,
                                           size_t kind_size);

// Adds a kind of building, with 1 to 16 levels, or of flag, with none: at most 256 together.
MargraveStatus margrave_catalogue_add_building(struct MargraveCatalogue *catalogue,
                                               const struct MargraveBuildingKind *kind,
                                               size_t kind_size,
                                               const struct MargraveLevel *levels,
                                               size_t level_count,
                                               size_t level_size);

// Frees a catalogue, unless it is null. Bots keep their own copies.
void margrave_catalogue_free(struct MargraveCatalogue *catalogue);

// Plays one tick through squads, and says how many commands there are. Call it once a tick in place
// of `margrave_bot_begin_tick` and `margrave_bot_next_order`, after showing all that has changed.
MargraveStatus margrave_bot_play(struct MargraveBot *bot, uint32_t tick, size_t *command_count);

// Gives one command of the latest `margrave_bot_play`, counted from 0. A save does not hold them.
MargraveStatus margrave_bot_command(const struct MargraveBot *bot,
                                    size_t index,
                                    struct MargraveCommand *command,
                                    size_t command_size);

// Takes the next order that the latest `margrave_bot_play` left to the game, such as an upgrade.
// After the last, the action is `MARGRAVE_ACTION_NONE`. A game may ignore them.
MargraveStatus margrave_bot_left_order(struct MargraveBot *bot,
                                       struct MargraveOrder *order,
                                       size_t order_size);

// Gives the squads an order of the host's own, for the next `margrave_bot_play`: to build, train,
// research, remove, set staff or precedence, or raise, move or set a flag. With the profile "idle"
// they get no others.
MargraveStatus margrave_bot_obey(struct MargraveBot *bot,
                                 const struct MargraveOrder *order,
                                 size_t order_size);

// Sends units that the bot has been shown to gather round `pos`, and to stop for no enemy on the
// way. They stay there, and serve no flag, site or depot, until `margrave_bot_release_units`.
MargraveStatus margrave_bot_move_units(struct MargraveBot *bot,
                                       const uint32_t *ids,
                                       size_t count,
                                       struct MargravePos pos);

// As `margrave_bot_move_units`, but they fight whatever enemy is near, on the way and there.
MargraveStatus margrave_bot_attack_move_units(struct MargraveBot *bot,
                                              const uint32_t *ids,
                                              size_t count,
                                              struct MargravePos pos);

// Ends these units' orders to move or to attack-move.
MargraveStatus margrave_bot_release_units(struct MargraveBot *bot,
                                          const uint32_t *ids,
                                          size_t count);

// Gives a unit's `MargraveProgress`, as of the latest `margrave_bot_play`.
MargraveStatus margrave_bot_unit_progress(const struct MargraveBot *bot,
                                          uint32_t id,
                                          uint8_t *progress);

// Tells the squads what it costs to enter each tile, row by row. Plain ground costs 1, and 0 bars a
// tile. All ways are searched anew, so do not call it in every tick.
MargraveStatus margrave_bot_set_tile_costs(struct MargraveBot *bot,
                                           const uint16_t *costs,
                                           size_t count);

// Gives the TOML of a built-in profile: "margrave", "nicowar", "rush" or "idle", each of which may
// have "@1" after it for the first release's, or "general", "general-easy", "general-normal" or
// "general-hard", for a game with a treasury. The text
// lasts for good.
MargraveStatus margrave_built_in_profile(const char *name, const char **toml);

// Makes a bot that plays by `profile`, which is TOML, and has seen nothing yet.
MargraveStatus margrave_bot_new(const char *profile,
                                const struct MargraveCatalogue *catalogue,
                                const struct MargraveBotSetup *setup,
                                size_t setup_size,
                                struct MargraveBot **bot);

// Says whether a partner, such as a person, commands the team too (0 if not). With one, it touches
// only what it ordered or was given, and never undoes an upgrade or repair. It may change at any
// time, and is saved.
MargraveStatus margrave_bot_share_team(struct MargraveBot *bot, uint8_t has_partner);

// Hands the building with this id to a bot that has a partner, from its next turn on.
MargraveStatus margrave_bot_give(struct MargraveBot *bot, uint32_t id);

// Gives the bot's whole state: profile, catalogue, plans, squads and all that it has been shown.
// The bytes last until its next save, and every later release restores them.
MargraveStatus margrave_bot_save(struct MargraveBot *bot, const uint8_t **bytes, size_t *count);

// Makes a bot that goes on exactly as the saved one would have.
MargraveStatus margrave_bot_restore(const uint8_t *bytes, size_t count, struct MargraveBot **bot);

// Gives the bot's report on what it is doing, for people to read. The text lasts until its next
// report.
MargraveStatus margrave_bot_status(struct MargraveBot *bot, const char **text);

// Frees a bot and all that it has lent, unless it is null.
void margrave_bot_free(struct MargraveBot *bot);

// Starts a tick, and says what to show the bot before `margrave_bot_next_order`.
MargraveStatus margrave_bot_begin_tick(struct MargraveBot *bot,
                                       uint32_t tick,
                                       struct MargraveNeeds *needs,
                                       size_t needs_size);

// Shows the bot whole rows of the map, from `first_row` on. `count` is the number of tiles.
MargraveStatus margrave_bot_observe_rows(struct MargraveBot *bot,
                                         uint32_t first_row,
                                         const struct MargraveTile *tiles,
                                         size_t count,
                                         size_t tile_size);

// Shows the bot all of its team's buildings, sites and flags.
MargraveStatus margrave_bot_observe_buildings(struct MargraveBot *bot,
                                              const struct MargraveBuilding *items,
                                              size_t count,
                                              size_t item_size);

// Shows the bot all of its team's units.
MargraveStatus margrave_bot_observe_units(struct MargraveBot *bot,
                                          const struct MargraveUnit *items,
                                          size_t count,
                                          size_t item_size);

// Shows the bot all known buildings of other teams.
MargraveStatus margrave_bot_observe_foreign_buildings(struct MargraveBot *bot,
                                                      const struct MargraveForeignBuilding *items,
                                                      size_t count,
                                                      size_t item_size);

// Shows the bot all units of other teams that are in sight.
MargraveStatus margrave_bot_observe_foreign_units(struct MargraveBot *bot,
                                                  const struct MargraveForeignUnit *items,
                                                  size_t count,
                                                  size_t item_size);

// Tells the bot which hostile teams are still alive.
MargraveStatus margrave_bot_observe_enemies(struct MargraveBot *bot,
                                            const uint8_t *teams,
                                            size_t count);

// Tells the bot which other teams of its side are still alive.
MargraveStatus margrave_bot_observe_allies(struct MargraveBot *bot,
                                           const uint8_t *teams,
                                           size_t count);

// Tells the bot how many of its units have gone over to other teams so far.
MargraveStatus margrave_bot_observe_deserters(struct MargraveBot *bot, uint32_t count);

// Tells the bot for how many more ticks the game drops its new sites. It orders none until that is 0.
MargraveStatus margrave_bot_observe_site_ban(struct MargraveBot *bot,
                                             uint32_t ticks);

// Lets the bot think, and gives this tick's order. Call it once a tick, after showing the bot what
// `margrave_bot_begin_tick` named.
MargraveStatus margrave_bot_next_order(struct MargraveBot *bot,
                                       struct MargraveOrder *order,
                                       size_t order_size);

// Adds a piece of research: at most 256.
MargraveStatus margrave_catalogue_add_research(struct MargraveCatalogue *catalogue,
                                               const struct MargraveResearch *research,
                                               size_t research_size);

// Shows the bot all that its team has researched, and all that others are known to have.
MargraveStatus margrave_bot_observe_research(struct MargraveBot *bot,
                                             const struct MargraveResearched *items,
                                             size_t count,
                                             size_t item_size);

// Sets all of the game's general rules.
MargraveStatus margrave_catalogue_set_rules(struct MargraveCatalogue *catalogue,
                                            const struct MargraveRules *rules,
                                            size_t rules_size);

// Shows the bot its team's funds and population limit.
MargraveStatus margrave_bot_observe_treasury(struct MargraveBot *bot,
                                             const struct MargraveTreasury *treasury,
                                             size_t treasury_size);

// Shows the bot all known deposits that have not run out, but for those that were set.
MargraveStatus margrave_bot_observe_deposits(struct MargraveBot *bot,
                                             const struct MargraveDeposit *items,
                                             size_t count,
                                             size_t item_size);

// Shows the bot deposits once, such as the trees of a forest, and leaves the others as they are. Set
// one again when its amount has changed enough to matter; at 0 it is gone.
MargraveStatus margrave_bot_set_deposits(struct MargraveBot *bot,
                                         const struct MargraveDeposit *items,
                                         size_t count,
                                         size_t item_size);

// Finds every tile within the trip's `budget` or `most_turns`, on your own arrays. Its goals play no part.
// Without turns, a `budget` of zero reaches only the start.
MargraveStatus margrave_reach_new(struct MargraveGrid grid,
                                  const struct MargraveMovement *movement,
                                  size_t movement_size,
                                  const struct MargraveTrip *trip,
                                  size_t trip_size,
                                  struct MargraveReach **reach);

// As `margrave_reach_new`, on the finder's map.
MargraveStatus margrave_finder_reach(struct MargraveFinder *finder,
                                     const struct MargraveTrip *trip,
                                     size_t trip_size,
                                     struct MargraveReach **reach);

// Gives the tiles that are in reach, row by row. They last as long as `reach`.
MargraveStatus margrave_reach_places(const struct MargraveReach *reach,
                                     const struct MargravePlace **places,
                                     size_t *count);

// Gives the way to `goal`, or none if that is out of reach. Of `trip` it uses only the room for the route.
MargraveStatus margrave_reach_route(const struct MargraveReach *reach,
                                    struct MargravePos goal,
                                    const struct MargraveTrip *trip,
                                    size_t trip_size,
                                    struct MargraveRoute *route,
                                    size_t route_size);

// Frees a reach, unless it is null.
void margrave_reach_free(struct MargraveReach *reach);

// Divides the tiles at which the unit fits; what steps cost plays no part. `detail` may be null. After
// the map has changed, make new regions.
MargraveStatus margrave_regions_new(struct MargraveGrid grid,
                                    const struct MargraveMovement *movement,
                                    size_t movement_size,
                                    const struct MargraveDetail *detail,
                                    size_t detail_size,
                                    struct MargraveRegions **regions);

// Gives the numbers of regions and of passes.
MargraveStatus margrave_regions_count(const struct MargraveRegions *regions,
                                      uint32_t *region_count,
                                      uint32_t *pass_count);

// Describes a region.
MargraveStatus margrave_regions_region(const struct MargraveRegions *regions,
                                       uint32_t number,
                                       struct MargraveRegion *region,
                                       size_t region_size);

// Describes a pass.
MargraveStatus margrave_regions_pass(const struct MargraveRegions *regions,
                                     uint32_t number,
                                     struct MargravePass *pass,
                                     size_t pass_size);

// Gives the number of the region at `pos`, wrapped. It is `MARGRAVE_NO_REGION` off the map, where the
// unit does not fit, and in a small, cramped pocket with no way in or out.
MargraveStatus margrave_regions_at(const struct MargraveRegions *regions,
                                   struct MargravePos pos,
                                   uint32_t *number);

// Frees regions, unless they are null.
void margrave_regions_free(struct MargraveRegions *regions);

// Makes a network that is switched on and has no plan yet. A null `policy` is all zeroes.
MargraveStatus margrave_road_network_new(struct MargraveGrid grid,
                                         const struct MargraveRoadPolicy *policy,
                                         size_t policy_size,
                                         struct MargraveRoadNetwork **network);

// Takes note of a `MargraveRoadEvent`. `pos` is read only for a road that was built.
MargraveStatus margrave_road_network_notify(struct MargraveRoadNetwork *network,
                                            uint8_t event,
                                            struct MargravePos pos);

// Gives 1 if an update in `turn` would replan, and else 0. Only then need a survey be made.
MargraveStatus margrave_road_network_is_due(const struct MargraveRoadNetwork *network,
                                            uint32_t turn,
                                            uint8_t *is_due);

// Replans if that is due in `turn`. Only then is `survey` read. After a failure the old plan stays.
MargraveStatus margrave_road_network_update(struct MargraveRoadNetwork *network,
                                            uint32_t turn,
                                            const struct MargraveRoadSurvey *survey,
                                            size_t survey_size);

// Gives the latest plan as it was made. Its arrays last until the next update. It is an error if
// there is no plan yet, or the network is switched off.
MargraveStatus margrave_road_network_summary(const struct MargraveRoadNetwork *network,
                                             struct MargraveRoadSummary *summary,
                                             size_t summary_size);

// As `margrave_roads_bonus`, but 0 for a tile that has since been built, and without a plan.
MargraveStatus margrave_road_network_bonus(const struct MargraveRoadNetwork *network,
                                           struct MargravePos pos,
                                           uint8_t *bonus);

// Switches planning off (0) or on, for players who lay their own roads.
MargraveStatus margrave_road_network_set_enabled(struct MargraveRoadNetwork *network,
                                                 uint8_t enabled);

// Replaces what was left of the budget at the last plan. `unit` is a `MargraveBudgetUnit`. The next
// update replans.
MargraveStatus margrave_road_network_set_budget(struct MargraveRoadNetwork *network,
                                                uint32_t amount,
                                                uint8_t unit);

// Gives bytes that hold the network with its policy, its plan and the events that it has noted. They
// last until the network's next save.
MargraveStatus margrave_road_network_save(struct MargraveRoadNetwork *network,
                                          const uint8_t **bytes,
                                          size_t *count);

// Makes a network that goes on exactly as the saved one would have.
MargraveStatus margrave_road_network_restore(const uint8_t *bytes,
                                             size_t count,
                                             struct MargraveRoadNetwork **network);

// Frees a network, unless it is null.
void margrave_road_network_free(struct MargraveRoadNetwork *network);

// Plans roads that join every two places that can be joined, unless worths or a budget speak against it.
MargraveStatus margrave_roads_plan(struct MargraveGrid grid,
                                   const struct MargraveRoadInputs *inputs,
                                   size_t inputs_size,
                                   struct MargraveRoadPlan **plan);

// Gives a plan's new tiles, build time and networks.
MargraveStatus margrave_roads_summary(const struct MargraveRoadPlan *plan,
                                      struct MargraveRoadSummary *summary,
                                      size_t summary_size);

// Gives what to add, suitably scaled, to the game's own score for building a road at `pos`: from 100
// on the first link down to 50 on the last, and 0 on any other tile.
MargraveStatus margrave_roads_bonus(const struct MargraveRoadPlan *plan,
                                    struct MargravePos pos,
                                    uint8_t *bonus);

// Frees a plan, unless it is null.
void margrave_roads_free(struct MargraveRoadPlan *plan);

// Finds the best route on your own arrays, in time for the trip and not for the map. That there is
// no way is no failure; an end off the map is one, and so is a cost that overflows 32 bits.
MargraveStatus margrave_route_find(struct MargraveGrid grid,
                                   const struct MargraveMovement *movement,
                                   size_t movement_size,
                                   const struct MargraveTrip *trip,
                                   size_t trip_size,
                                   struct MargraveRoute *route,
                                   size_t route_size);

// Keeps of the `*count` tiles of a route only the waypoints between which the unit's whole body can
// go straight, for one that moves at any angle. They replace the first tiles, and `*count`.
// Tiles that are no route are refused. What it is to keep clear of must be barred in `movement`.
MargraveStatus margrave_route_smooth(struct MargraveGrid grid,
                                     const struct MargraveMovement *movement,
                                     size_t movement_size,
                                     struct MargravePos *tiles,
                                     size_t *count);

// Reads the whole map into a finder, which is quicker for many trips and knows at once where there is
// no way.
MargraveStatus margrave_finder_new(struct MargraveGrid grid,
                                   const struct MargraveMovement *movement,
                                   size_t movement_size,
                                   struct MargraveFinder **finder);

// Follows an edit. `movement` describes the map as it is now, and `area` covers every tile that has
// changed and an end of every edge that has. Links are compared wherever they are.
MargraveStatus margrave_finder_update(struct MargraveFinder *finder,
                                      struct MargraveRect area,
                                      const struct MargraveMovement *movement,
                                      size_t movement_size);

// Makes long trips quicker, for 17 floods and 64 to 174 bytes a tile. Routes stay the same.
MargraveStatus margrave_finder_place_landmarks(struct MargraveFinder *finder);

// Goes on from about `work` tiles to place landmarks, or to bring them up to date after edits. `*done`
// is 1 if nothing is left to do. The finder may be used and edited between calls.
MargraveStatus margrave_finder_prepare(struct MargraveFinder *finder,
                                       uint32_t work,
                                       uint8_t *done);

// Gives the finder's landmarks as bytes, which last until the next call of this.
MargraveStatus margrave_finder_save_landmarks(struct MargraveFinder *finder,
                                              const uint8_t **bytes,
                                              size_t *count);

// Takes landmarks that were saved for a map of this size, and mends them where it has changed.
MargraveStatus margrave_finder_load_landmarks(struct MargraveFinder *finder,
                                              const uint8_t *bytes,
                                              size_t count);

// As `margrave_route_find`, on the finder's map. Of equally cheap routes it may give another.
MargraveStatus margrave_finder_find(struct MargraveFinder *finder,
                                    const struct MargraveTrip *trip,
                                    size_t trip_size,
                                    struct MargraveRoute *route,
                                    size_t route_size);

// Sets out on a trip, for `margrave_finder_advance` to go on with. That ends any earlier search, as
// `margrave_finder_find` and `margrave_finder_reach` do.
MargraveStatus margrave_finder_begin(struct MargraveFinder *finder,
                                     const struct MargraveTrip *trip,
                                     size_t trip_size);

// Goes on from at most `work` tiles. `*done` is 1 once the search has ended, and only then is a route
// written. Of `trip` it uses only the functions and the room for the route. It ends however often the
// map is edited meanwhile, with a route that is open but, after many edits, need not be the best.
MargraveStatus margrave_finder_advance(struct MargraveFinder *finder,
                                       uint32_t work,
                                       const struct MargraveTrip *trip,
                                       size_t trip_size,
                                       struct MargraveRoute *route,
                                       size_t route_size,
                                       uint8_t *done);

// Frees a finder, unless it is null.
void margrave_finder_free(struct MargraveFinder *finder);

// Finds the best site on your own arrays; of equal ones, the first row by row. That there is none is
// no failure.
MargraveStatus margrave_site_find(struct MargraveGrid grid,
                                  const struct MargravePlacement *placement,
                                  size_t placement_size,
                                  struct MargraveSite *site,
                                  size_t site_size);

// Writes 1 for each top left tile at which the building fits, and 0 for the others. `layers` and
// `keep_open` play no part. `count` is the number of tiles.
MargraveStatus margrave_site_origins(struct MargraveGrid grid,
                                     const struct MargravePlacement *placement,
                                     size_t placement_size,
                                     uint8_t *origins,
                                     size_t count);

// Why this thread's latest failed call failed, as UTF-8; empty if none has. The text lasts until the
// thread's next failure.
const char *margrave_last_error(void);

// Gives 1 if the eye sees `target`, and 0 if not, just as its view would.
MargraveStatus margrave_sees(struct MargraveGrid grid,
                             const struct MargraveSight *sight,
                             size_t sight_size,
                             const struct MargraveEye *eye,
                             size_t eye_size,
                             struct MargravePos target,
                             uint8_t *seen);

// Makes a view of nothing.
MargraveStatus margrave_view_new(struct MargraveGrid grid, struct MargraveView **view);

// Gives each tile once that the eye sees, its own and opaque ones included. They last until the view's
// next update.
MargraveStatus margrave_view_update(struct MargraveView *view,
                                    const struct MargraveSight *sight,
                                    size_t sight_size,
                                    const struct MargraveEye *eye,
                                    size_t eye_size,
                                    const struct MargravePos **tiles,
                                    size_t *count);

// Frees a view, unless it is null.
void margrave_view_free(struct MargraveView *view);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MARGRAVE_H */
