/**
 * A large value on its way from a page on the server to a component in the browser. React passes one
 * string several times more cheaply than thousands of objects.
 */
export interface Packed<Value> {
  json: string;
  /** Never set. It carries the type. */
  type?: Value;
}

export function pack<Value>(value: Value): Packed<Value> {
  return { json: JSON.stringify(value) };
}

export function unpack<Value>({ json }: Packed<Value>): Value {
  return JSON.parse(json);
}
