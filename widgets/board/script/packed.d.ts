/** The module, gzipped and in base64. The bundler supplies it. */
declare module "engine-packed" {
  const base64: string;
  export default base64;
}
