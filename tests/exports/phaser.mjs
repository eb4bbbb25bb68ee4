// Loads a map as a Phaser game does, and tells what the game got.
import * as Phaser from "phaser";

function describe(scene) {
  const map = scene.make.tilemap({ key: "map" });
  const layer = map.createLayer("tiles", map.tilesets.map(({ name }) => map.addTilesetImage(name)));
  const each = (ask) => layer.layer.data.flat().map(ask);
  layer.setCollisionByProperty({ collides: true });
  const solid = each((tile) => tile.collides);
  layer.forEachTile((tile) => tile.resetCollision(false));
  layer.setCollisionFromCollisionGroup();
  return {
    kinds: each((tile) => tile.getTileData()?.type),
    solid,
    solidByShape: each((tile) => tile.collides),
    objects: map.objects.flatMap(({ objects }) => objects).map(({ type, name, x, y, width, height, polygon }) => {
      const shape = polygon
        ? new Phaser.Geom.Polygon(polygon.map((corner) => ({ x: x + corner.x, y: y + corner.y })))
        : new Phaser.Geom.Rectangle(x, y, width, height);
      const covers = each((tile) => shape.contains(tile.getCenterX() + 0.31, tile.getCenterY() + 0.137));
      return { type, name, tiles: covers.flatMap((is, i) => (is ? [i] : [])) };
    }),
  };
}

export async function load(file) {
  const { tilesets } = await (await fetch(file)).json();
  const scene = await new Promise((done) => new Phaser.Game({
    type: Phaser.CANVAS,
    banner: false,
    audio: { noAudio: true },
    scene: {
      preload() {
        this.load.tilemapTiledJSON("map", file);
        for (const { name, image } of tilesets) this.load.image(name, image);
      },
      create() {
        done(this);
      },
    },
  }));
  const got = describe(scene);
  scene.game.destroy(true);
  return got;
}
