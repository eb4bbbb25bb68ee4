// The module that Emscripten writes, with the functions of src/exports.cpp.
export default function instantiate(options: { wasmBinary: ArrayBuffer }): Promise<{
  HEAPU8: Uint8Array<ArrayBuffer>;
  _ask(): number;
  _make(slot: number, seed: bigint, floor: number): number;
  _resize_part(part: number, size: number): number;
  _part_data(part: number): number;
  _part_size(part: number): number;
}>;
