/** Adds a field by hand. A command would first take in what the clone's other branches have done to the card. */
export function edited(scene, path, line) {
  return scene.write({ [path]: scene.files[path].replace(/\n---\n/, `\n${line}\n---\n`) })
}
