// Which part of the map is in sight. Tiles count from the south-west, and pixels from the top left.

const LARGEST_TILE = 140;

export class Camera {
  /**
   * @param {number[]} place The centre in tiles, and the size of a tile in pixels.
   * @param {number} width
   * @param {number} height
   */
  constructor([x, y, size], width, height) {
    this.x = x;
    this.y = y;
    this.size = size;
    this.width = width;
    this.height = height;
  }

  get place() {
    return [this.x, this.y, this.size].map((it) => Number(it.toFixed(2)));
  }

  /**
   * The top left corner of a tile.
   * @param {Pos} at
   * @returns {Pos}
   */
  corner([x, y]) {
    return [
      this.width / 2 + (x - this.x) * this.size,
      this.height / 2 - (y + 1 - this.y) * this.size,
    ];
  }

  /**
   * A point within a tile, given in shares of it.
   * @param {Pos} at
   * @returns {Pos}
   */
  point(at, across = 0.5, down = 0.5) {
    const [left, top] = this.corner(at);
    return [left + across * this.size, top + down * this.size];
  }

  /**
   * @param {Pos} pixel
   * @returns {Pos}
   */
  tileAt([left, top]) {
    return [
      Math.floor(this.x + (left - this.width / 2) / this.size),
      Math.floor(this.y - (top - this.height / 2) / this.size),
    ];
  }

  /** @param {Pos} at */
  shows(at) {
    const [left, top] = this.point(at);
    return left > 0 && top > 0 && left < this.width && top < this.height;
  }

  /** @param {GameMap} map */
  tilesInSight(map) {
    const [[west, north], [east, south]] = [
      this.tileAt([0, 0]),
      this.tileAt([this.width, this.height]),
    ];
    /** @type {Pos[]} */
    const tiles = [];
    for (let y = Math.max(south, 0); y <= Math.min(north, map.height - 1); y++) {
      for (let x = Math.max(west, 0); x <= Math.min(east, map.width - 1); x++) tiles.push([x, y]);
    }
    return tiles;
  }

  /** @param {Pos} pixels */
  pan([across, down]) {
    this.x -= across / this.size;
    this.y += down / this.size;
  }

  /**
   * What is under the pixel stays there.
   * @param {number} factor
   * @param {GameMap} map
   * @param {Pos} pixel
   */
  zoom(factor, map, [left, top] = [this.width / 2, this.height / 2]) {
    const [across, down] = [left - this.width / 2, top - this.height / 2];
    this.pan([-across, -down]);
    this.size *= factor;
    this.limitSize(map);
    this.pan([across, down]);
  }

  /** @param {Pos} at */
  centreOn([x, y]) {
    [this.x, this.y] = [x + 0.5, y + 0.5];
  }

  /** @param {GameMap} map */
  fit(map) {
    [this.x, this.y, this.size] = [map.width / 2, map.height / 2, this.sizeToFit(map)];
  }

  /** @param {GameMap} map */
  keepOver(map) {
    this.limitSize(map);
    this.x = within(this.x, map.width, this.width / this.size);
    this.y = within(this.y, map.height, this.height / this.size);
  }

  /** @param {GameMap} map */
  limitSize(map) {
    this.size = Math.min(Math.max(this.size, this.sizeToFit(map) * 0.8), LARGEST_TILE);
  }

  /** @param {GameMap} map */
  sizeToFit(map) {
    return Math.max(Math.min(this.width / map.width, this.height / map.height) * 0.97, 0.5);
  }
}

/**
 * The nearest centre from which no more than half a tile shows beyond the map's edge.
 * @param {number} centre
 * @param {number} length Of the map, in tiles.
 * @param {number} sight
 */
function within(centre, length, sight) {
  const slack = Math.max(0, (length + 1 - sight) / 2);
  return Math.max(length / 2 - slack, Math.min(centre, length / 2 + slack));
}
