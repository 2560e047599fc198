/** The bundler turns a Markdown file into its text. */
declare module "*.md" {
  const text: string;
  export default text;
}
