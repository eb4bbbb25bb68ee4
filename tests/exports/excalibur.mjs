// Loads a map as an Excalibur game does, and tells what the game got.
import * as ex from "excalibur";
import { TiledResource } from "plugin-tiled";

export async function load(file) {
  const map = new TiledResource(file, { layerConfig: { tiles: { useTileColliders: true } } });
  await map.load();
  const { tiles } = map.getTileLayers()[0].tilemap;
  return {
    kinds: tiles.map((tile) => tile.data.get("ex-tiled")?.class),
    solid: tiles.map((tile) => tile.isSolid),
    solidByShape: tiles.map((tile) => tile.getColliders().length > 0),
    objects: map.getObjectLayers().flatMap((layer) => layer.objects.map((object) => {
      const actor = layer.getEntityByObject(object);
      if (actor.body.collisionType !== ex.CollisionType.Passive) throw new Error(`a ${object.class} is solid`);
      actor.collider.update();
      const shape = actor.collider.get();
      // Off the middle, which may lie on a seam between the triangles of a polygon.
      const covers = tiles.map((tile) => shape.contains(tile.center.add(ex.vec(0.31, 0.137))));
      return { type: object.class, name: object.name ?? "", tiles: covers.flatMap((is, i) => (is ? [i] : [])) };
    })),
  };
}
