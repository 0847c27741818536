/// <reference lib="dom" />
import type { Pile, Scene } from './scenes.js';

/** The page's script. Its text is copied into the page, so it may use nothing from outside itself. */
export function startViewers(): void {
  /** A zone with more cards than this gets a row to itself, and small cards. */
  const LONG_PILE = 13;
  const PIPS: Record<string, string> = { C: '♣', D: '♦', H: '♥', S: '♠' };

  function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  function cardOf(label: string, marks: string[]): HTMLElement {
    const suit = /^(?:1?\d|[TJQKA])([CDHS])$/i.exec(label)?.[1]!.toUpperCase();
    const card = element('li', ['card', ...marks].join(' '), label);
    if (suit) card.dataset.pip = PIPS[suit];
    card.classList.toggle('red', /[♥♦]/.test(card.dataset.pip ?? label));
    if (marks.length > 0) card.setAttribute('aria-label', `${label}, ${marks.join(', ')}`);
    return card;
  }

  function zoneOf({ zone, cards, moved, matter, left }: Pile, isFresh: boolean): HTMLElement {
    const marksAt = (at: number): string[] => [
      ...(isFresh && moved.includes(at) ? ['moved'] : []),
      ...(matter.includes(at) ? ['matters'] : []),
    ];
    const gone = isFresh && left.length <= LONG_PILE ? left : [];
    return element(
      'div',
      cards.length > LONG_PILE ? 'zone long' : 'zone',
      element(
        'h3',
        '',
        zone,
        element('small', '', ` · ${cards.length} ${cards.length === 1 ? 'card' : 'cards'}`),
      ),
      element(
        'ul',
        '',
        ...cards.map((label, at) => cardOf(label, marksAt(at))),
        ...gone.map((label) => cardOf(label, ['left'])),
      ),
    );
  }

  /** Gives what the viewer does with a key. */
  function start(viewer: HTMLElement): (event: KeyboardEvent) => void {
    const part = <Kind extends HTMLElement>(selector: string): Kind => viewer.querySelector<Kind>(selector)!;
    const scenes = JSON.parse(part('script').textContent) as Scene[];
    const last = scenes.length - 1;
    const [slider, list] = [part<HTMLInputElement>('input'), part('.moves')];
    const items = scenes.map(({ caption }) => element('li', '', caption));
    let current = 0;

    const show = (wish: number): void => {
      items[current]!.removeAttribute('aria-current');
      current = Math.max(0, Math.min(wish, last));
      const { caption, piles } = scenes[current]!;
      const table = new Map(
        scenes.slice(0, current + 1).flatMap((scene) => scene.piles.map((pile) => [pile.zone, pile])),
      );
      part('.felt').replaceChildren(
        ...Array.from(table.values(), (pile) => zoneOf(pile, piles.includes(pile))),
      );
      part('output').textContent = current === 0 ? caption : `Move ${current} of ${last} · ${caption}`;
      viewer.classList.toggle('at-end', current === last);
      slider.value = String(current);
      items[current]!.setAttribute('aria-current', 'step');
      list.scrollTop = items[current]!.offsetTop - list.clientHeight / 2;
    };
    const press = (key: string | undefined): boolean => {
      const wish = { Home: 0, ArrowLeft: current - 1, ArrowRight: current + 1, End: last }[key ?? ''];
      if (wish !== undefined) show(wish);
      return wish !== undefined;
    };

    items.forEach((item, at) => list.appendChild(item).addEventListener('click', () => show(at)));
    for (const button of Array.from(viewer.querySelectorAll('button')))
      button.addEventListener('click', () => press(button.dataset.key));
    slider.addEventListener('input', () => show(slider.valueAsNumber));
    viewer.hidden = false;
    show(0);
    return (event) => {
      // With a modifier, an arrow is the browser's own Back or Forward.
      if (!event.altKey && !event.metaKey && press(event.key)) event.preventDefault();
    };
  }

  const viewers = Array.from(document.querySelectorAll<HTMLElement>('.viewer'));
  const keyTakers = viewers.map(start);
  document.addEventListener('keydown', (event) => {
    const focused = viewers.findIndex((viewer) => viewer.contains(event.target as Node));
    // Until one has the focus, the arrows work the first that is not scrolled past.
    const inSight = viewers.findIndex((viewer) => viewer.getBoundingClientRect().bottom > 0);
    if (focused >= 0 || event.key.startsWith('Arrow')) keyTakers[focused >= 0 ? focused : inSight]?.(event);
  });
}
