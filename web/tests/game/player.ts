// Plays the game in a tab with real input events, and reads it through its title.

import assert from 'node:assert/strict';
import type { CDPSession, FileChooser, Page } from 'playwright-core';
import { poll } from '../chromium.js';

const SCREENSHOTS = '../target/screenshots';

interface Point {
  x: number;
  y: number;
}
type Control = Point & { label: string; width: number; height: number };

export class Player {
  constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    readonly byTouch: boolean,
  ) {}

  /** Gives nothing while the page is between documents. */
  async ask<Answer>(question: () => Answer): Promise<Awaited<Answer> | undefined> {
    try {
      return await this.page.evaluate(question);
    } catch (error) {
      if (/context was destroyed|navigat/.test(String(error))) return undefined;
      throw error;
    }
  }

  async controls(): Promise<Control[]> {
    return JSON.parse((await this.ask(() => window.roundel?.controls())) ?? '[]') as Control[];
  }

  /** Waits until the control stands still, since a menu's first frames only measure it. */
  async control(label: string): Promise<Control> {
    const find = async (): Promise<Control | undefined> => (await this.controls()).find((it) => it.label === label);
    return poll(async () => {
      const before = await find();
      if (before) await this.frames(2);
      return JSON.stringify(before) === JSON.stringify(await find()) ? before : undefined;
    }, `there is a control "${label}"`);
  }

  async started(): Promise<void> {
    await poll(async () => (await this.controls()).length > 0, 'the game starts');
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  async frames(count: number): Promise<void> {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Waits for a title. */
  titled(pattern: RegExp): Promise<string> {
    return poll(async () => pattern.exec(await this.page.title())?.input, `the title matches ${String(pattern)}`);
  }

  /** The score and the number of fruit. */
  async tally(): Promise<string> {
    return (await this.titled(/ fruit/)).split(' · ').slice(1, 3).join(', ');
  }

  async notices(): Promise<string[]> {
    return (await this.ask(() => window.roundel?.notices())) ?? [];
  }

  /** Waits for a notice. */
  told(pattern: RegExp): Promise<string> {
    const find = async (): Promise<string | undefined> => (await this.notices()).find((line) => pattern.test(line));
    return poll(find, `a notice matches ${String(pattern)}`);
  }

  /** A finger drags along the points and lifts; a mouse moves along them and clicks. */
  async stroke(...points: [Point, ...Point[]]): Promise<void> {
    if (this.byTouch) {
      // Sent together, or a slow machine would turn a tap into a long press.
      const moves = points.map((point, index) =>
        this.cdp.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints: [point] }),
      );
      await Promise.all([...moves, this.cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })]);
    } else {
      const { x, y } = points.at(-1) ?? points[0];
      await this.page.mouse.click(x, y);
    }
  }

  /** Presses each of these controls in turn. */
  async press(...labels: string[]): Promise<void> {
    for (const label of labels) {
      const { x, y, width, height } = await this.control(label);
      await this.stroke({ x: x + width / 2, y: y + height / 2 });
    }
  }

  /** Aims at a share of the board's width and drops. A press that comes too soon is lost, so it tries until one counts. */
  async drop(share: number): Promise<void> {
    const [board, before] = [await this.control('board'), await this.page.title()];
    const at = (share: number): Point => ({ x: board.x + board.width * share, y: board.y + board.height * 0.25 });
    await poll(async () => {
      await this.stroke(at(0.5), at(share));
      await this.frames(4);
      return (await this.page.title()) !== before;
    }, 'a fruit drops');
  }

  async pause(): Promise<void> {
    await this.press('pause');
    await this.titled(/paused$/);
  }

  /** Gives files to the picker that a menu item opens. */
  async choose(item: string, files: Parameters<FileChooser['setFiles']>[0]): Promise<void> {
    const [picker] = await Promise.all([this.page.waitForEvent('filechooser'), this.press('menu', item)]);
    await picker.setFiles(files);
  }

  /** Drags files from the desktop onto the page. */
  async dropFiles(...files: string[]): Promise<void> {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await this.cdp.send('Input.dispatchDragEvent', { type, x: 100, y: 200, data });
    }
  }

  /** Downloads the game as a replay, and gives the file. */
  async saveReplay(): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press('menu', 'Save as a replay')]);
    assert.match(file.suggestedFilename(), /^score-\d+-seed-\d+\.roundel$/);
    return file.path();
  }

  paste(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async photograph(name: string): Promise<Buffer> {
    await this.frames(2);
    return this.page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
  }
}
