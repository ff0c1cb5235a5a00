import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const gateway = "http://127.0.0.1:8600";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "../classmesh_gateway/static",
    emptyOutDir: true,
    // The page's content security policy refuses fonts in data: addresses.
    assetsInlineLimit: 0,
  },
  server: {
    proxy: { "^/(classmesh\\.v1\\.|media/|uploads|signin|signout)": gateway },
  },
});
