/** A Markdown text as the model is to read it, with each `{name}` of `values` filled in. */
export const fill = (text: string, values: Record<string, string> = {}): string =>
  text
    .replaceAll("\r\n", "\n")
    .trim()
    .replace(/\{(\w+)\}/g, (written, name: string) => (Object.hasOwn(values, name) && values[name]) || written);
