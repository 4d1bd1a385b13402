import { defineTool, ToolError, type User } from '@x/dsh-tools'
import { z } from 'zod'
import { storage } from './storage.ts'

const ORDERS = [
  { id: 7, customer: 'ada', item: 'Teapot', total: 40 },
  { id: 8, customer: 'ada', item: 'Kettle', total: 25 },
  { id: 9, customer: 'bo', item: '青花瓷茶杯', total: 18 },
]

// The user comes from the sign-in. A model can neither read nor set it.
const ordersOf = (user: User | undefined) => ORDERS.filter(({ customer }) => customer === user?.id)

export const myOrders = defineTool({
  name: 'my_orders',
  description: "List the customer's orders, and whether each has been refunded.",
  readOnly: true,
  async execute(_args, { user }) {
    const refunded = await storage.refundedOrders()
    return ordersOf(user).map(({ id, item, total }) => ({ id, item, total, refunded: refunded.includes(id) }))
  },
})

export const refund = defineTool({
  name: 'refund',
  description: "Refund one of the customer's orders in full. A manager must approve it.",
  schema: z.object({ id: z.int().describe("The order's id.") }),
  // No manager is bothered with an order that the body will refuse.
  needsApproval({ id }, { user }) {
    const order = ordersOf(user).find((each) => each.id === id)
    return order ? { reason: `Refund $${order.total} for the ${order.item}.` } : false
  },
  async execute({ id }, { user }) {
    const order = ordersOf(user).find((each) => each.id === id)
    if (!order) throw new ToolError('NOT_FOUND', `You have no order ${id}.`)
    if (!(await storage.addRefund(id))) throw new ToolError('REFUNDED', `Order ${id} has already been refunded.`)
    return `Refunded $${order.total} for the ${order.item}.`
  },
})
