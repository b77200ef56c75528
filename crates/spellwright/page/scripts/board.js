// A map as one player sees it, indexed by tile.

import { symbol } from "./widgets.js";

export class Board {
  /**
   * @param {GameMap} map
   * @param {number} caster The chosen unit's number, which may no longer be there.
   * @param {number} [viewer] By default the caster's owner.
   */
  constructor(map, caster, viewer) {
    this.map = map;
    this.caster = this.unit(caster);
    this.viewer = this.player(viewer ?? this.caster?.owner) ?? map.players[0];
    this.stacks = Map.groupBy(map.units, (unit) => String(unit.at));
    this.cities = new Map(map.cities.map((city) => [String(city.at), city]));
  }

  /** @param {number[]} at */
  contains([x, y]) {
    const isWhole = Number.isInteger(x) && Number.isInteger(y);
    return isWhole && x >= 0 && y >= 0 && x < this.map.width && y < this.map.height;
  }

  /** @param {Pos} at */
  ground([x, y]) {
    return this.map.grounds[this.map.tiles[y * this.map.width + x]];
  }

  /** @param {Pos} at */
  owner(at) {
    return this.contains(at) ? this.map.owners[at[1] * this.map.width + at[0]] : null;
  }

  /** @param {number[]} at */
  stack(at) {
    return this.stacks.get(String(at)) ?? [];
  }

  /** @param {number} id */
  unit(id) {
    return this.map.units.find((unit) => unit.id === id);
  }

  /** @param {number | null | undefined} id */
  player(id) {
    return this.map.players.find((player) => player.id === id);
  }

  /** @param {number} owner */
  standing(owner) {
    return this.viewer.standings[owner] ?? "neutral";
  }

  /** @param {number} owner */
  look(owner) {
    return this.map.standings[this.standing(owner)];
  }

  /** @param {number} owner */
  marker(owner) {
    return symbol(this.standing(owner), this.look(owner).colour, this.standing(owner));
  }

  /** @param {number} owner */
  ownerName(owner) {
    return `${this.player(owner)?.name} (${this.standing(owner)})`;
  }
}
