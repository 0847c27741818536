// Imported inside the tests, so that a pack that cannot even be built fails a test and not just a file.
import { expect, test } from 'vitest';

test('the Golf pack', async () => {
  const { Deck, parseCard } = await import('cardcheck/golf');
  const labels = new Deck().cards().map(String);
  expect([labels.length, new Set(labels).size, labels[0], labels.at(-1)]).toEqual([54, 53, 'AC', 'Jk']);
  expect(String(parseCard('AS'))).toBe('AS');
});

test('the Squadron Scramble pack', async () => {
  const { Deck, parseCard } = await import('cardcheck/squadron');
  const cards = new Deck().cards();
  const firsts = cards.filter(({ label }) => label.endsWith('#1'));
  const fleet = (alliance: string, role: string) =>
    firsts
      .filter(({ aircraft }) => aircraft?.alliance === alliance && aircraft.role === role)
      .join()
      .replaceAll(' #1', '');

  expect([
    fleet('Allies', 'fighter'),
    fleet('Allies', 'bomber'),
    fleet('Axis', 'fighter'),
    fleet('Axis', 'bomber'),
  ]).toEqual([
    'Bell P-39D,Boulton Paul Defiant,Brewster F2A-3,Curtiss P-40E,Grumman F4f-4,Hawker Hurricane,I-16,Lockheed P-38E,Republic P-47D,Supermarine Spitfire',
    'Boeing B-17E,Bristol Blenheim,Consolidated B-24D,Consolidated PB2Y-3,Douglas A-20a,Martin B-26C,Northrop A-17a,Short Stirling,Vickers Wellington',
    'Focke Wulf FW 190,Messerschmitt ME-109,Messerschmitt ME-110,Mitsubishi 96,Nakajima 97,Sento KI-001',
    'Baku Geki KI-99,Dornier Do 26,Heinkel He 111,Mitsubishi 98,Mitsubishi 99,Savoia Marchetti SM82',
  ]);
  expect(cards.slice(90).join()).toBe(
    'Savoia Marchetti SM82 #1,Savoia Marchetti SM82 #2,Savoia Marchetti SM82 #3,Keepem #1,Keepem #2,Keepem #3,Keepem #4,Keepem #5,Keepem #6,Victory',
  );
  expect(parseCard('Victory')).toBe(cards[99]);
});
