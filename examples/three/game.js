// Stands for your game: an ordinary three.js scene that knows nothing of weather.
import * as THREE from "three";

export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

export const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 400);
camera.position.set(4, 2.2, 12);
camera.lookAt(0, 1.9, 0);
new ResizeObserver(() => {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}).observe(document.documentElement);

export const sun = new THREE.DirectionalLight(0xfff1dc, 2.6);
sun.position.set(12, 16, 9);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
sun.shadow.normalBias = 0.1;

export const level = new THREE.Group();
export const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xdcebff, 0x8a7f6c, 1.9), level);
scene.background = new THREE.Color(0xb4d2f0);
scene.fog = new THREE.FogExp2(0xb4d2f0, 0.004);

function add(geometry, color, roughness, x, y, z) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness, flatShading: true }));
  mesh.position.set(x, y, z);
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  level.add(mesh);
}

add(new THREE.BoxGeometry(600, 1, 600), 0x68904a, 1, 0, -0.55, 0); // grass
add(new THREE.CylinderGeometry(11, 11, 0.2, 32), 0x968c80, 0.7, 0, -0.1, 2); // paving
add(new THREE.ConeGeometry(4.6, 2.2, 4).rotateY(Math.PI / 4), 0xb0503a, 0.6, -1.5, 4.1, 0); // a roof
for (const x of [-4, 1]) for (const z of [-2.5, 2.5]) add(new THREE.BoxGeometry(0.25, 3, 0.25), 0x7a5a3c, 0.8, x, 1.5, z); // its posts
add(new THREE.BoxGeometry(1.1, 1.1, 1.1), 0xc79a5b, 0.8, -2, 0.55, 0); // a crate

const leaves = new THREE.MeshStandardMaterial({ color: 0x3f6b45, roughness: 1, flatShading: true });
const trees = new THREE.InstancedMesh(new THREE.ConeGeometry(2.3, 1, 7), leaves, 40);
for (let i = 0; i < trees.count; i++) {
  const far = 15 + i * 1.2;
  const height = 7 + (i % 5);
  const matrix = new THREE.Matrix4().makeScale(1, height, 1);
  trees.setMatrixAt(i, matrix.setPosition(far * Math.sin(2.4 * i), height / 2 - 0.1, -far * Math.abs(Math.cos(2.4 * i)) - 4));
}
trees.castShadow = true;
trees.receiveShadow = true;
level.add(trees);
