import type { Expression, Function as FunctionNode, Identifier, Node, PrivateIdentifier } from 'estree';
import { walk } from 'estree-walker';

/** A method or a named function. */
export interface Method {
  /** With its owners, such as `Deck.draw`. */
  readonly name: string;
  /** The offset of its body in the code. */
  readonly body: number;
}

/** What holds the code at some point. */
interface Owner {
  readonly path: readonly string[];
  /** All that is inside a class's method counts toward that method. */
  readonly isClosed: boolean;
}

/** Parts of a name that say how a thing is exported or attached, and not whose it is. */
const PLUMBING = /^(this|module|exports|default|prototype|\w+_default)$/;

export function startOf(node: Node): number {
  return (node as Node & { start: number }).start;
}

/** Finds each method by syntax. `spell` gives an identifier as its author wrote it, before any compiler. */
export function methodsIn(
  program: Node,
  spell: (id: Identifier | PrivateIdentifier) => string = ({ name }) => name,
): Method[] {
  const methods: Method[] = [];
  const ancestors: Node[] = [];
  const owners: Owner[] = [{ path: [], isClosed: false }];

  const keyOf = (key: Expression | PrivateIdentifier, isComputed: boolean): string => {
    if (key.type === 'Literal') return String(key.value).replace(/\s+/g, ' ');
    if (key.type === 'PrivateIdentifier') return `#${key.name}`;
    return isComputed ? `[${pathOf(key).join('.')}]` : pathOf(key).join('.');
  };
  const pathOf = (node: Node): string[] => {
    if (node.type === 'MemberExpression')
      return [...pathOf(node.object), keyOf(node.property, node.computed)];
    return node.type === 'Identifier' ? [spell(node)] : [];
  };
  /** The name that the ancestor at this depth is given by where it stands. Undefined for a callback. */
  const nameAt = (depth: number): string[] | undefined => {
    const [node, parent] = [ancestors[depth]!, ancestors[depth - 1]!];
    switch (parent.type) {
      case 'VariableDeclarator':
        return pathOf(parent.id);
      case 'AssignmentExpression':
        return pathOf(parent.left).filter((part) => !PLUMBING.test(part));
      case 'ExportDefaultDeclaration':
        return [];
      case 'MethodDefinition':
      case 'PropertyDefinition':
      case 'Property': {
        const holder = parent.type === 'Property' ? (nameAt(depth - 2) ?? []) : [];
        const isSetter = 'kind' in parent && parent.kind === 'set';
        return [...holder, keyOf(parent.key, parent.computed) + (isSetter ? ' (set)' : '')];
      }
      case 'ArrayExpression': {
        const list = nameAt(depth - 1);
        return list && [...list, String(parent.elements.indexOf(node as Expression))];
      }
      case 'CallExpression':
        // As in `const gin = defineGame({ … })`. And esbuild wraps each function in a call of `__name`.
        return isFunction(node) && pathOf(parent.callee)[0] !== '__name' ? undefined : nameAt(depth - 1);
      default:
        return undefined;
    }
  };
  const nameOf = (node: Node): string[] | undefined => {
    const { id } = node as { id?: Identifier | null };
    const given = nameAt(ancestors.length - 1)?.filter((part, at) => at > 0 || !part.endsWith('_default'));
    const isDeclared = node.type.endsWith('Declaration') || node.type === 'ClassExpression';
    return id && (isDeclared || given?.length === 0) ? [spell(id)] : given;
  };
  const ownerWithin = (node: Node, owner: Owner): Owner => {
    if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression')
      return { path: nameOf(node) ?? [], isClosed: false };
    const name = isFunction(node) && nameOf(node);
    const isField = name && owner.path.at(-1) === 'constructor' && isSetOnThis(ancestors);
    if (!name || (owner.isClosed && !isField)) return owner;
    const path = [...(isField ? owner.path.slice(0, -1) : owner.path), ...name];
    methods.push({ name: path.join('.') || 'default', body: startOf((node as FunctionNode).body) });
    return { path, isClosed: ancestors.some(({ type }) => type === 'ClassBody') };
  };

  walk(program, {
    enter(node) {
      ancestors.push(node);
      owners.push(ownerWithin(node, owners.at(-1)!));
    },
    leave() {
      ancestors.pop();
      owners.pop();
    },
  });
  return methods;
}

function isFunction({ type }: Node): boolean {
  return (
    type === 'FunctionDeclaration' || type === 'FunctionExpression' || type === 'ArrowFunctionExpression'
  );
}

/** For older targets, a compiler turns a field that holds a function into `this.name = …` in the constructor. */
function isSetOnThis(ancestors: readonly Node[]): boolean {
  const holder = ancestors.slice(0, -1).findLast(({ type }) => type !== 'CallExpression');
  return (
    holder?.type === 'AssignmentExpression' &&
    holder.left.type === 'MemberExpression' &&
    holder.left.object.type === 'ThisExpression'
  );
}
