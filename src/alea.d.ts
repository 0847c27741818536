// The one generator of seedrandom's that we call. The whole package takes several times as long to load.
declare module 'seedrandom/lib/alea.js' {
  export default function alea(seed: string): { double(): number };
}
