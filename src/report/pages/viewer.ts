/// <reference lib="dom" />
import type { Pile, Scene } from './scenes.js';

/** The page's script. Its text is copied into the page, so it may use nothing from outside itself. */
export function startViewers(): void {
  /** A zone with more cards than this gets a row to itself, and small cards. */
  const LONG_PILE = 13;
  const SHORT_LABEL = 4;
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

  /** A zone has the same room at every step, as much as it ever needs, so that nothing shifts. */
  function zoneOf({ zone, size, cards }: Pile, all: readonly Pile[]): HTMLElement {
    const labels = all.flatMap((pile) => pile.cards.map(([label]) => label));
    const longest = labels.reduce((a, b) => (b.length > a.length ? b : a), '');
    // A long label may wrap, and then an empty place holds its height.
    const places =
      Math.max(1, ...all.map((pile) => pile.cards.length)) + Number(longest.length > SHORT_LABEL);
    const empty = Array.from({ length: places - cards.length }, () => element('li', 'place'));
    for (const place of empty) place.dataset.label = longest;
    const list = element('ul', '', ...cards.map(([label, ...marks]) => cardOf(label, marks)), ...empty);
    list.style.cssText = `--places: ${places}; --label: ${Math.min(7, 0.4 + longest.length * 0.6)}rem`;
    const heading = element(
      'h3',
      '',
      zone,
      element('small', '', ` · ${size} ${size === 1 ? 'card' : 'cards'}`),
    );
    return element('div', all.some((pile) => pile.size > LONG_PILE) ? 'zone long' : 'zone', heading, list);
  }

  /** Gives what the viewer does with a key. */
  function start(viewer: HTMLElement): (event: KeyboardEvent) => void {
    const part = <Kind extends HTMLElement>(selector: string): Kind => viewer.querySelector<Kind>(selector)!;
    const scenes = JSON.parse(part('script').textContent) as Scene[];
    const last = scenes.length - 1;
    const [slider, list] = [part<HTMLInputElement>('input'), part('.moves')];
    const items = scenes.map(({ caption }) => element('li', '', caption));
    const piles = scenes.flatMap((scene) => scene.piles);
    const zones = [...new Set(piles.map(({ zone }) => zone))].map((zone) =>
      piles.filter((pile) => pile.zone === zone),
    );
    const deal = scenes.findIndex(({ isStart }) => isStart);
    let current = 0;

    const show = (wish: number): void => {
      items[current]!.removeAttribute('aria-current');
      current = Math.max(0, Math.min(wish, last));
      const { status, amounts } = scenes[current]!;
      const sofar = scenes.slice(0, current + 1).flatMap((scene) => scene.piles);
      const table = new Map(sofar.map((pile) => [pile.zone, pile]));
      part('.felt').replaceChildren(
        ...zones.map((all) =>
          zoneOf(table.get(all[0]!.zone) ?? { zone: all[0]!.zone, size: 0, cards: [] }, all),
        ),
      );
      part('.amounts').replaceChildren(
        ...amounts.map(([name, amount]) => element('span', '', `${name} `, element('b', '', amount))),
      );
      part('output').textContent = status;
      viewer.classList.toggle('at-end', current === last);
      slider.value = String(current);
      items[current]!.setAttribute('aria-current', 'step');
      list.scrollTop = items[current]!.offsetTop - list.clientHeight / 2;
    };
    const press = (key: string | undefined): boolean => {
      const wish = { Home: deal, ArrowLeft: current - 1, ArrowRight: current + 1, End: last }[key ?? ''];
      if (wish !== undefined) show(wish);
      return wish !== undefined;
    };

    items.forEach((item, at) => list.appendChild(item).addEventListener('click', () => show(at)));
    for (const button of Array.from(viewer.querySelectorAll('button')))
      button.addEventListener('click', () => press(button.dataset.key));
    slider.addEventListener('input', () => show(slider.valueAsNumber));
    viewer.hidden = false;
    show(deal);
    return (event) => {
      // With a modifier, an arrow is the browser's own Back or Forward.
      if (!event.altKey && !event.metaKey && press(event.key)) event.preventDefault();
    };
  }

  const viewers = Array.from(document.querySelectorAll<HTMLElement>('.viewer'));
  const keyTakers = viewers.map(start);
  document.addEventListener('keydown', (event) => {
    const inSight = viewers.map((viewer) => {
      const { top, bottom } = viewer.getBoundingClientRect();
      return Math.min(bottom, innerHeight) - Math.max(top, 0);
    });
    const focused = viewers.findIndex(
      (viewer, at) => inSight[at]! > 0 && viewer.contains(event.target as Node),
    );
    const most = Math.max(...inSight);
    if (focused >= 0) keyTakers[focused]!(event);
    // Unless one that is in sight has the focus, the arrows work the one that fills most of the screen.
    else if (most > 0 && event.key.startsWith('Arrow')) keyTakers[inSight.indexOf(most)]!(event);
    else if ((event.target as HTMLElement).closest('.viewer input') && event.key.startsWith('Arrow'))
      event.preventDefault();
  });
}
