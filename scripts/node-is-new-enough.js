// Vite's own requirement: 20.19 or later in the 20 series, else 22.12 or later.
const [major, minor] = process.versions.node.split(".").map(Number);
process.exit((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22 ? 0 : 1);
