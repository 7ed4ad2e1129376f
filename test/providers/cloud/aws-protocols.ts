import { Api, type Call, type Refusal, type Reply, unsupported } from "./api";

/** An AWS service that speaks JSON. */
export abstract class JsonApi extends Api {
  protected refusal({ status, message }: Refusal): Reply {
    const type = status === 404 ? "ResourceNotFoundException" : "InvalidParameterException";
    return { status, body: { __type: type, message } };
  }
}

/** An AWS service that takes a form and answers in XML. */
export abstract class QueryApi extends Api {
  protected abstract readonly actions: Record<string, (request) => object>;

  protected answer({ text }: Call): Reply {
    const { Action, ...request } = readForm(text);
    const result = (this.actions[Action] ?? unsupported(Action))(request);
    return { body: xml({ [`${Action}Response`]: { [`${Action}Result`]: result } }) };
  }

  protected refusal({ message }: Refusal): Reply {
    return {
      status: 400,
      body: xml({ ErrorResponse: { Error: { Code: "ValidationError", Message: message } } }),
    };
  }
}

/** `A.B=x` is an object's key, and `A.member.1=x` is a list's first item. */
export function readForm(text: string) {
  const form = Object.create(null);
  for (const [name, value] of new URLSearchParams(text)) {
    const keys = name.replace(/member\.(\d+)/g, (_, place) => String(place - 1)).split(".");
    let holder = form;
    for (const [index, key] of keys.slice(0, -1).entries())
      holder = holder[key] ??= /^\d+$/.test(keys[index + 1]) ? [] : {};
    holder[keys.at(-1)] = /^-?\d+$/.test(value) ? Number(value) : value;
  }
  delete form.Version;
  return form;
}

export function xml(value): string {
  if (Array.isArray(value)) return value.map((member) => xml({ member })).join("");
  if (typeof value !== "object") return String(value).replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .map(([tag, each]) => `<${tag}>${xml(each)}</${tag}>`)
    .join("");
}
