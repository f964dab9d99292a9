import { type ReactNode, StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import 'roundel-wall/react';

function Medals(): ReactNode {
  const [count, setCount] = useState(3);
  return (
    <roundel-wall wall-bounce={0.5} upright no-tilt onroundel-rest={() => setCount(4)} style={{ width: 300 }}>
      {Array.from({ length: count }, (_, index) => (
        <button key={index} style={{ width: 48, height: 48 }}>
          {index}
        </button>
      ))}
    </roundel-wall>
  );
}

// @ts-expect-error The types refuse a value of the wrong kind.
export const mistyped = <roundel-wall bounce="lots" />;

createRoot(document.querySelector('main') as HTMLElement).render(
  <StrictMode>
    <Medals />
  </StrictMode>,
);
