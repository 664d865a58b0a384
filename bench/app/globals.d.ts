declare function Process(name: string, ...args: unknown[]): string;
