// jstat ships no types. These are the parts that we call.
declare module 'jstat' {
  const jStat: {
    studentt: { inv(probability: number, degrees: number): number };
    normal: { inv(probability: number, mean: number, deviation: number): number };
    chisquare: { inv(probability: number, degrees: number): number };
  };
  export default jStat;
}
